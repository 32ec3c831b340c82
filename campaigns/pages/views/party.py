"""A campaign's page: the party at a glance."""

from collections.abc import Sequence
from enum import IntEnum

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.advancement.gm_tools import gm_tools_for
from campaigns.advancement.mend_requests import open_requests
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.characters.another_gm import left_to_another_gm
from campaigns.characters.models import Character, MendRequest
from campaigns.common.queries import count_of
from campaigns.goals.progress import PartyGoals
from campaigns.notices.live import live
from campaigns.pages.character_card import CharacterCard
from campaigns.pages.feed import latest_feed
from campaigns.pages.party_listing import party_listing
from campaigns.players.requests import Request
from campaigns.schedule.cards import next_cards
from campaigns.schedule.models import PlannedGameSession

# These are read with the seat, and each can save a query.
WHAT_TO_LOAD = {
    "sheet_count": count_of(Character.objects.filter(campaign=OuterRef("campaign"))),
    "has_to_mend": Exists(MendRequest.objects.filter(campaign=OuterRef("campaign"))),
    "has_plans": Exists(PlannedGameSession.objects.open().filter(campaign=OuterRef("campaign"))),
}


@require_safe
@live
def party(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, annotations=WHAT_TO_LOAD)
    listing = party_listing(seat, request.GET, sheet_count=vars(seat)["sheet_count"])
    visible, waiting, is_large = listing.sheets, listing.waiting, listing.roster is not None
    individuals = [each for each in visible if not each.is_shared]
    sheets = [each for each in visible if not each.is_being_made]
    characters = [each for each in sheets if not each.is_shared]
    cards = next_cards([seat]) if vars(seat)["has_plans"] and not seat.campaign.is_archived else []
    first_step = (
        _next_first_step(seat.campaign, individuals) if seat.shows_gm_controls and not is_large else None
    )
    system, own = seat.campaign.system, [] if is_large else left_to_another_gm(seat)
    context = seat.context() | {
        "roster": listing.roster,
        "characters_shown": [each.pk for each in visible],
        "party": [
            (each, waiting.get(each.pk, 0), CharacterCard(each, each.pk in listing.managed))
            for each in sheets
            if not each.is_retired
        ],
        "being_made": [
            (each, each.pk in waiting, _is_prompted(seat, each)) for each in visible if each.is_being_made
        ],
        "retired": [each for each in sheets if each.is_retired],
        "tools": list(gm_tools_for(system, characters, on_sheet=False, is_large=is_large, left_out=own))
        if seat.shows_gm_controls
        else (),
        "own_left_out": [each for each in own if not each.is_shared],
        "goals": PartyGoals(sheets) if seat.shows_gm_controls else (),
        "next_cards": cards,
        "feed": latest_feed(seat),
        "first_step": first_step,
        "has_players": bool(first_step) and _has_players(seat.campaign),
        "has_their_characters": any(each.player_id not in (None, seat.user_id) for each in individuals),
        "to_answer": sum(listing.to_answer.values()),
        "to_mend": open_requests(campaign_id) if vars(seat)["has_to_mend"] else (),
        "waiting_names": [] if is_large else [str(each) for each in visible if each.pk in listing.to_answer],
        "has_character": listing.has_own,
    }
    return render(request, "pages/party.html", context)


def _is_prompted(seat: Seat, character: Character) -> bool:
    """Return whether it is up to this seat to finish a sheet: its own, or for a GM one with no player."""
    return character.is_played_by(seat.user_id) or (seat.is_gm and character.player_id is None)


class FirstStep(IntEnum):
    """A step of the checklist that leads a new campaign's GM to the first award."""

    INVITE = 1
    ACCEPT = 2
    AWARD = 3


def _next_first_step(campaign: Campaign, characters: Sequence[Character]) -> FirstStep | None:
    """Return what the GM should do next, or None once play has begun."""
    if campaign.closed_out_count or any(each.entry_count > 1 and not each.is_imported for each in characters):
        return None
    if characters:
        return FirstStep.ACCEPT if any(each.is_new for each in characters) else FirstStep.AWARD
    return FirstStep.ACCEPT if _has_players(campaign) else FirstStep.INVITE


def _has_players(campaign: Campaign) -> bool:
    return campaign.seats.filter(role=Role.PLAYER).exists()
