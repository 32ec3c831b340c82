"""A campaign's page: the party at a glance."""

from collections.abc import Sequence
from enum import IntEnum

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.advancement.gm_tools import gm_tools_for
from campaigns.approvals.queue import to_answer_count, waiting_count
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.access import visible_characters
from campaigns.characters.another_gm import left_to_another_gm
from campaigns.characters.models import Character
from campaigns.goals.progress import PartyGoals
from campaigns.notices.live import live
from campaigns.pages.character_card import CharacterCard
from campaigns.pages.feed import latest_feed
from campaigns.play.roll_boxes import blank_formula_form, latest_rolls_context
from campaigns.players.requests import Request
from campaigns.schedule.cards import next_cards
from rules.engine.spelling import in_dictionary_order


@require_safe
@live
def party(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    rows = visible_characters(seat).select_related("goal").defer("start_json")
    if seat.shows_gm_controls:
        rows = rows.annotate(to_answer=to_answer_count(seat))
    visible = in_dictionary_order(rows.annotate(waiting=waiting_count(seat)))
    shared = [each for each in visible if each.is_shared]
    prefetch_related_objects([each for each in shared if not each.is_shared_by_all], "shared_players")
    individuals = [each for each in visible if not each.is_shared]
    characters = [each for each in individuals if not each.is_being_made]
    sheets = [*characters, *(each for each in shared if not each.is_being_made)]
    waiting = {each.pk: count for each in visible if (count := vars(each)["waiting"])}
    to_answer = {each: count for each in visible if (count := vars(each).get("to_answer"))}
    own = left_to_another_gm(seat)
    context = seat.context() | {
        "party": [
            (each, waiting.get(each.pk, 0), CharacterCard(each)) for each in sheets if not each.is_retired
        ],
        "being_made": [
            (each, each.pk in waiting, _is_prompted(seat, each)) for each in visible if each.is_being_made
        ],
        "retired": [each for each in sheets if each.is_retired],
        "tools": list(gm_tools_for(seat.campaign.system, characters, on_sheet=False, left_out=own))
        if seat.shows_gm_controls
        else (),
        "own_left_out": [each for each in own if not each.is_shared],
        "goals": PartyGoals(characters) if seat.shows_gm_controls else (),
        **latest_rolls_context(seat, blank_formula_form(request, seat)),
        "next_cards": [] if seat.campaign.is_archived else next_cards([seat]),
        "feed": latest_feed(seat),
        "first_step": _next_first_step(seat.campaign, individuals) if seat.shows_gm_controls else None,
        "to_answer": sum(to_answer.values()),
        "waiting_names": [str(each) for each in to_answer],
        "has_character": any(each.player_id == seat.user_id and not each.is_retired for each in visible),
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
    if any(each.is_new for each in characters):
        return FirstStep.ACCEPT
    return FirstStep.AWARD if characters else FirstStep.INVITE
