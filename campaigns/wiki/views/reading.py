"""The Pages tab, a page and its picture."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.wiki.access import page_for, pages_context
from campaigns.wiki.models import Page, PagePicture
from campaigns.wiki.operations import can_be_hidden
from campaigns.wiki.search.mentions import mentions_of
from campaigns.wiki.tags import MAX_TAG_LENGTH, TagIndex

PAGES_AT_ONCE = 30


@require_safe
@live
def pages(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    listed, tag = Page.objects.visible_to(seat), request.GET.get("tag", "")[:MAX_TAG_LENGTH]
    index = TagIndex(listed)
    if tag:
        listed = listed.filter(pk__in=index.page_ids_with(tag))
    paginator = Paginator(
        listed.defer("text", "folded_text", "folded_secret_text").order_by("title_key", "key"), PAGES_AT_ONCE
    )
    shown = paginator.get_page(request.GET.get("page"))
    context = pages_context(
        seat,
        listed=shown,
        rows=[(each, index.spelt_alike(each.tags)) for each in shown],
        tag=index.spelt_alike([tag])[0],
        tags=index.commonest(tag),
        has_pages=index.has_pages,
        has_deleted=Page.objects.restorable_by(seat).exists(),
    )
    return render(request, "wiki/pages.html", context)


@require_safe
@live
def page(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    try:
        seat, page = page_for(request.user, campaign_id, page_key)
    except Http404:
        deleted = Page.objects.restorable_by(seat_for(request.user, campaign_id))
        return redirect(get_object_or_404(deleted, key=page_key).deleted_url)
    context = pages_context(
        seat,
        wiki_page=page,
        can_hide=seat.is_gm and not page.is_secret and can_be_hidden(page),
        latest=page.versions_for(seat).first(),
        mentions=mentions_of(seat, page, request.GET.get("page")),
    )
    return render(request, "wiki/page.html", context)


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def picture(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    _, page = page_for(request.user, campaign_id, page_key)
    return PagePicture.response(page)
