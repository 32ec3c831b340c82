"""A GM's buttons that reveal a page or its secret part, or make a page secret."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.common.htmx import refusal_as_message
from campaigns.players.requests import Request
from campaigns.wiki import operations
from campaigns.wiki.access import page_for


@require_POST
def reveal(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    _, page = page_for(request.user, campaign_id, page_key, gm=True)
    operation = operations.reveal_secret_part if "secret_part" in request.POST else operations.reveal_page
    with refusal_as_message(request):
        operation(page=page, gm=request.user, seen=request.POST.get("seen", ""))
        messages.success(request, "You revealed it, and the party has been told.")
    return redirect(page)


@require_POST
def hide(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    _, page = page_for(request.user, campaign_id, page_key, gm=True)
    with refusal_as_message(request):
        operations.hide_page(page=page, gm=request.user)
    return redirect(page)
