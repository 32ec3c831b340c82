"""Writing a new page, and editing one."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.common import pictures
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.common.request_checks import allow_upload
from campaigns.players.requests import Request
from campaigns.wiki import operations
from campaigns.wiki.access import page_for, pages_context
from campaigns.wiki.forms import EditPageForm, NewPageForm, PageFields
from campaigns.wiki.models import Page

# Enough to read the names on a map.
MAX_PICTURE_SIDE = 1600


@allow_upload(pictures.MAX_BYTES)
def new_page(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    form = NewPageForm(post_data(request), initial={"title": request.GET.get("title", "")})
    if not seat.is_gm:
        form.remove_gm_fields()
    if form.is_valid():
        with refusal_on_form(form):
            page = operations.add_page(
                campaign=seat.campaign, author=request.user, picture=_upload(request), **form.cleaned_data
            )
            return redirect(page)
    return _render(request, seat, "wiki/new_page.html", form)


@allow_upload(pictures.MAX_BYTES)
def edit_page(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    if request.method == "POST" and not Page.objects.visible_to(seat).filter(key=page_key).exists():
        return _offer_new_page(request, seat)
    seat, page = page_for(request.user, campaign_id, page_key)
    form = EditPageForm(page, post_data(request))
    if not seat.is_gm:
        form.remove_gm_fields()
    if form.is_valid():
        with refusal_on_form(form):
            operations.edit_page(
                page=page,
                actor=request.user,
                edits=form.edits(),
                picture=_upload(request),
                remove_picture="remove_picture" in request.POST,
                seen_picture=request.POST.get("seen_picture", ""),
                seen_as_secret="seen_as_secret" in request.POST,
            )
            messages.success(request, "Saved.")
            return redirect(page)
    return _render(
        request,
        seat,
        "wiki/edit_page.html",
        form,
        wiki_page=page,
        can_delete=page.can_be_deleted_by(seat),
    )


def _offer_new_page(request: Request, seat: Seat) -> HttpResponse:
    """Keep what was typed for a page that is gone, in the form for a new one. A GM's begins as a secret."""
    form = NewPageForm(initial=request.POST.dict() | {"is_secret": True})
    if not seat.is_gm:
        form.remove_gm_fields()
    return _render(request, seat, "wiki/new_page.html", form, is_for_missing_page=True)


def _upload(request: Request) -> bytes | None:
    upload = request.FILES.get("picture")
    return pictures.read_upload(upload, MAX_PICTURE_SIDE) if upload else None


def _render(request: Request, seat: Seat, template: str, form: PageFields, **more: object) -> HttpResponse:
    context = pages_context(seat, form=form, limits=pictures.LIMITS_IN_WORDS, **more)
    return render(request, template, context)
