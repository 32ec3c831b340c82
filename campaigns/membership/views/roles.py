"""The views that change a role or a character's player."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.campaign.access import seat_for
from campaigns.characters.access import character_for
from campaigns.characters.forms import HandOverForm
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.common.htmx import refusal_as_message
from campaigns.membership.forms import RoleForm
from campaigns.membership.operations import change_role, hand_over
from campaigns.players.requests import Request


def set_role(request: Request, campaign_id: int, seat_id: int) -> HttpResponse:
    """Change a seat's role. A GM who steps down is first asked, since they can't undo it."""
    own = seat_for(request.user, campaign_id, gm=True)
    seat = get_object_or_404(own.campaign.seats, pk=seat_id)
    if request.method != "POST":
        if seat == own:
            return render(request, "membership/step_down.html", own.context())
        return redirect("people", campaign_id)
    with refusal_as_message(request):
        change_role(seat=seat, gm=request.user, **cleaned_data_or_refuse(RoleForm(request.POST)))
    return redirect("people", campaign_id)


@require_POST
def change_player(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, gm=True).character
    with refusal_as_message(request):
        form = HandOverForm(character, request.POST)
        hand_over(character=character, gm=request.user, **cleaned_data_or_refuse(form))
    return redirect(character)
