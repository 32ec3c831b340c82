"""Which evening a close-out is of: the plan that it begins from, and telling it from those in the journal."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from campaigns.campaign.models import Campaign, GameSession, Seat
from campaigns.characters.models import Character
from campaigns.common.stale_forms import Stale
from campaigns.schedule.models import GATHERING, PlannedGameSession
from rules.engine.refusals import Refusal
from rules.engine.spelling import match_key

# For this long after a plan begins, the plain "Close out" buttons lead its GM to it.
JUST_PLAYED = timedelta(days=7)
MAX_LEFT_OPEN = 5


class Evening(NamedTuple):
    """What a close-out is about to record."""

    title: str
    played_on: date
    present: Collection[Character]
    awarded: Collection[Character]
    planned: PlannedGameSession | None


class MayBeRecorded(Stale):
    """The journal may have this evening already. `present` is the number that the next one would get."""


def left_open(seat: Seat) -> list[PlannedGameSession]:
    """Return the latest open plans that have begun, or are about to. The seat's own come first."""
    begun = seat.campaign.planned_game_sessions.open().filter(starts_at__lte=timezone.now() + GATHERING)
    own_first = begun.alias(is_own=Q(gm=seat.user_id)).order_by(
        F("is_own").desc(nulls_last=True), "-starts_at"
    )
    return list(own_first.only("campaign", "gm", "title", "starts_at")[:MAX_LEFT_OPEN])


def just_played(played: Sequence[PlannedGameSession], seat: Seat) -> PlannedGameSession | None:
    """Return the first of these plans that the seat ran in the last few days."""
    since = timezone.now() - JUST_PLAYED
    own = (each for each in played if each.gm_id == seat.user_id)
    return next((each for each in own if each.starts_at and each.starts_at > since), None)


def first_details(seat: Seat, planned: PlannedGameSession | None) -> dict[str, object]:
    """Return what a close-out's own fields begin with. The date is in the GM's time zone."""
    began = min((planned and planned.starts_at) or timezone.now(), timezone.now())
    notes = planned.gm_notes if planned else ""
    return {
        "number": seat.campaign.game_session_count + 1,
        "title": planned.title if planned else "",
        "played_on": began.astimezone(seat.zone).date(),
        "gm_notes": notes,
        "planned_notes": notes,
    }


def notes_with_later_edits(typed: str, *, shown: str, present: str) -> str:
    """Return the close-out's notes, with what the plan's have gained since the form showed them."""
    if typed.split() == shown.split():
        return present
    known = {line.strip() for line in [*shown.splitlines(), *typed.splitlines()]}
    added = "\n".join(line for line in present.splitlines() if line.strip() and line.strip() not in known)
    return "\n\n".join(filter(None, [typed, added]))


def require_open(planned: PlannedGameSession) -> None:
    if planned.game_session:
        raise Refusal(
            f"This was closed out already, as {planned.game_session}, and can be edited in the journal."
        )
    if planned.is_cancelled:
        raise Refusal("This game session was cancelled, so its plan can't be closed out.")


def require_another_evening(campaign: Campaign, number: int, evening: Evening) -> None:
    """Refuse what a second GM, or the Back button, may be recording twice. Another table's is let through.

    `number` was the next game session's when the form was opened.
    """
    next_number = campaign.game_session_count + 1
    if number > next_number:
        raise MayBeRecorded("The journal was renumbered while this was open. Preview again.", next_number)
    if number == next_number:
        return
    closed_since = campaign.closed_out_game_sessions.filter(number__gte=number).annotate(plan_id=F("planned"))
    for other in closed_since.order_by("-number"):
        if reason := _why_the_same(evening, other):
            raise MayBeRecorded(
                f"Game session {other.number} is in the journal already, {reason}, and can be edited there. "
                "Preview again only if this is another one.",
                next_number,
            )


def _why_the_same(evening: Evening, other: GameSession) -> str:
    """Return why a game session may be this evening, or "". A shared sheet can be at two tables."""
    there = set(other.characters.values_list("pk", flat=True))
    awarded = set(other.entries.filter(is_close_out=True).values_list("character", flat=True))
    for character in (*evening.present, *evening.awarded):
        if not character.is_shared and character.pk in there | awarded:
            return f"with {character} in it"
    if evening.planned and vars(other)["plan_id"]:
        return ""
    if (match_key(other.title), other.played_on) == (match_key(evening.title), evening.played_on):
        return "with this title and date"
    return "" if there and evening.present else f"as “{other.title}”"
