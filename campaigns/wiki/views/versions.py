"""A page's earlier versions."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.common.htmx import refusal_as_message
from campaigns.players.requests import Request
from campaigns.wiki import operations
from campaigns.wiki.access import page_for, pages_context
from campaigns.wiki.version_changes import with_changes

VERSIONS_AT_ONCE = 30


@require_safe
def versions(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    seat, page = page_for(request.user, campaign_id, page_key)
    paginator = Paginator(page.versions_for(seat), VERSIONS_AT_ONCE)
    listed = paginator.get_page(request.GET.get("page"))
    context = pages_context(seat, wiki_page=page, versions=listed, changes=with_changes(seat, listed))
    return render(request, "wiki/versions.html", context)


def version(request: Request, campaign_id: int, page_key: UUID, version_key: UUID) -> HttpResponse:
    """Show a version, or bring it back."""
    seat, page = page_for(request.user, campaign_id, page_key, change=request.method == "POST")
    version = get_object_or_404(page.versions_for(seat), key=version_key)
    if request.method == "POST":
        with refusal_as_message(request):
            operations.restore_version(
                version=version,
                actor=request.user,
                seen=request.POST.get("seen", ""),
                with_secret_part="with_secret_part" in request.POST,
            )
            messages.success(request, "You brought that version back. The one that it replaced is kept too.")
        return redirect(page)
    context = pages_context(seat, wiki_page=page, version=version, latest=page.versions_for(seat).first())
    return render(request, "wiki/version.html", context)


@require_safe
def picture(request: Request, campaign_id: int, page_key: UUID, version_key: UUID) -> HttpResponse:
    seat, page = page_for(request.user, campaign_id, page_key)
    if webp := get_object_or_404(page.versions_for(seat), key=version_key).read_picture():
        return HttpResponse(webp, "image/webp")
    raise Http404
