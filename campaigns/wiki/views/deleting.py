"""Deleting a page, and bringing it back. The app `deletion` deletes one for good."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign.access import seat_for
from campaigns.common.htmx import refusal_as_message
from campaigns.players.requests import Request
from campaigns.wiki import operations
from campaigns.wiki.access import page_for, pages_context
from campaigns.wiki.models import Page
from campaigns.wiki.search.excerpts import opening_of

PAGES_AT_ONCE = 30


@require_POST
def delete(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    _, page = page_for(request.user, campaign_id, page_key, change=True)
    with refusal_as_message(request):
        operations.delete_page(page=page, actor=request.user)
        messages.success(request, f"You deleted {page}. You can bring it back from “Deleted pages”, below.")
    return redirect("pages", campaign_id)


@require_safe
def deleted_pages(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    deleted = Page.objects.restorable_by(seat).order_by("title_key", "key")
    listed = Paginator(deleted, PAGES_AT_ONCE).get_page(request.GET.get("page"))
    rows = [(each, opening_of(each.text)) for each in listed]
    return render(request, "wiki/deleted_pages.html", pages_context(seat, listed=listed, rows=rows))


def deleted_page(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    """Show a deleted page, or bring it back."""
    seat = seat_for(request.user, campaign_id, change=request.method == "POST")
    page = get_object_or_404(Page.objects.restorable_by(seat), key=page_key)
    if request.method != "POST":
        return render(request, "wiki/deleted_page.html", pages_context(seat, wiki_page=page))
    with refusal_as_message(request):
        operations.undelete_page(page=page, actor=request.user)
        return redirect(page)
    return redirect("deleted_pages", campaign_id)
