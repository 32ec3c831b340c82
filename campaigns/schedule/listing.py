"""The lists on the schedule and on a planned game session's page."""

from django.utils import timezone

from campaigns.campaign.models import Seat
from campaigns.characters.access import is_large
from campaigns.characters.models import Character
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


def characters_to_add(planned: PlannedGameSession) -> list[Character]:
    """Return the characters in play that aren't at the table, for a GM's eyes."""
    others = planned.campaign.characters.active().individuals().exclude(pk__in=characters_at(planned))
    return in_dictionary_order(others.select_related("player").defer("start_json", "sheet_json"))
