"""Changing gear in place on a sheet."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.characters.access import character_for
from campaigns.common.htmx import fetched_forms
from campaigns.play.gear import GearHolder
from campaigns.play.gear_posts import apply_gear_post
from campaigns.players.requests import Request


@require_POST
def gear(request: Request, character_id: int) -> HttpResponse:
    """Add a line of gear, or else count, hand over, edit or remove the one whose id is `item`."""
    access = character_for(request.user, character_id, change=True)
    gear_list = apply_gear_post(request, GearHolder(access.seat, access.character))
    if not (gear_list.is_refused or request.htmx):
        return redirect(reverse("character", args=[character_id], fragment="gear"))
    template = "play/gear.html" if request.htmx else "play/gear_page.html"
    context = {"gear_list": gear_list, "fetched": fetched_forms(request)}
    return render(request, template, access.context() | context)
