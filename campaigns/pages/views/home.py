"""A person's own pages: home, with their campaigns, characters and to-do list, and their account."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.approvals.models import Proposal
from campaigns.campaign.operations import set_account_name
from campaigns.characters.access import own_sheets
from campaigns.characters.models import Character
from campaigns.common.forms import post_data
from campaigns.notices.live import live
from campaigns.pages.todo import owner_todo_list, todo_list
from campaigns.players.forms import NameForm
from campaigns.players.requests import Request
from campaigns.schedule.cards import next_cards
from rules.engine.spelling import in_dictionary_order


@require_safe
@live
def home(request: Request) -> HttpResponse:
    all_seats = in_dictionary_order(
        request.user.seats.select_related("campaign").order_by("pk"), lambda seat: seat.campaign
    )
    seats = [seat for seat in all_seats if not seat.campaign.is_archived]
    mine = own_sheets(request.user, seats)
    characters = in_dictionary_order(
        mine.exclude(status=Character.Status.RETIRED).select_related("player").order_by("pk")
    )
    campaigns = {seat.campaign_id: seat.campaign for seat in seats}
    for character in characters:
        character.campaign = campaigns[character.campaign_id]
    proposals = Proposal.objects.filter(
        Q(author=request.user) | ~Q(character__shared_as=""),
        character__in=characters,
        status__in=Proposal.OPEN,
    ).select_related("follows")
    context = {
        "seats": seats,
        "next_cards": next_cards(seats),
        "archived": [seat.campaign for seat in all_seats if seat.campaign.is_archived],
        "characters": characters,
        "sent": {each.character_id for each in proposals if each.is_undecided},
        "todo": [*owner_todo_list(request.user), *todo_list(seats, characters, proposals)],
    }
    return render(request, "pages/home.html", context)


def account(request: Request) -> HttpResponse:
    """Set the name that other players see."""
    form = NameForm(post_data(request), initial={"name": request.user.first_name})
    if form.is_valid():
        set_account_name(user=request.user, name=form.cleaned_data["name"])
        messages.success(request, f"Your table now sees you as {request.user}.")
        return redirect("account")
    return render(request, "pages/account.html", {"form": form})
