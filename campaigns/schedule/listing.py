"""The lists on the schedule and on a planned game session's page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from campaigns.campaign.models import Seat
from campaigns.characters.access import is_large, party_of
from campaigns.characters.models import Character
from campaigns.characters.roster import RosterPage, one_page_of
from campaigns.players.models import User
from campaigns.schedule.models import STILL_ON, PlannedGameSession
from campaigns.schedule.tables import characters_at
from campaigns.schedule.times import time_in_words
from rules.engine.spelling import in_dictionary_order, match_key, search_by_words

MAX_OTHERS = 12


def upcoming_plans(seat: Seat, query: str) -> list[PlannedGameSession]:
    """Return the game sessions to come whose title, GM or place has the query's words, soonest first."""
    plans = seat.campaign.planned_game_sessions.upcoming().soonest_first()
    plans = plans.select_related("gm", "series").defer("gm_notes")
    return search_by_words(list(plans), query, str, lambda each: match_key(f"{each.gm or ''} {each.place}"))


def other_plans(seat: Seat) -> list[tuple[str, list[tuple[PlannedGameSession, str]]]]:
    """Return the lists under the schedule, each with its heading, and each plan with its time in words."""
    plans, over = seat.campaign.planned_game_sessions.defer("gm_notes", "pitch"), timezone.now() - STILL_ON
    lists = {"Cancelled": plans.filter(is_cancelled=True).exclude(starts_at__lte=over).soonest_first()}
    if seat.is_gm:
        lists = {
            "Not closed out yet": plans.open().filter(starts_at__lte=over).order_by("-starts_at"),
            **lists,
        }
    return [
        (
            heading,
            [(each, time_in_words(each.starts_at, seat.zone) if each.starts_at else "") for each in shown],
        )
        for heading, found in lists.items()
        if (shown := found[:MAX_OTHERS])
    ]


def not_answered(planned: PlannedGameSession) -> list[User]:
    """Return who has said nothing yet. In a large campaign, nobody is expected to."""
    if not planned.is_open or is_large(planned.campaign):
        return []
    seats = planned.campaign.seats.exclude(user=planned.gm_id).exclude(answers__planned=planned)
    silent = seats.exclude(date_ticks__offered_date__planned=planned).select_related("user")
    return in_dictionary_order(seat.user for seat in silent)


class CharactersToAdd(NamedTuple):
    characters: list[Character]
    # Only in a large campaign. Its search also finds those who are coming, and each has `is_coming`.
    roster: RosterPage | None


def characters_to_add(seat: Seat, planned: PlannedGameSession, query: Mapping[str, Any]) -> CharactersToAdd:
    """Return those who are not at the table or, in a large campaign, one page of the party."""
    party = party_of(seat).defer("start_json", "sheet_json")
    is_coming = Q(pk__in=characters_at(planned))
    if roster := one_page_of(party, seat.user_id, query):
        return CharactersToAdd(roster.load(party.annotate(is_coming=is_coming)), roster)
    return CharactersToAdd(in_dictionary_order(party.exclude(is_coming)), None)
