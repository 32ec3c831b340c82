"""Conversion of planned and played game sessions to the one response schema that they share."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects

from campaigns.api import answers
from campaigns.campaign.models import GameSession, Seat
from campaigns.schedule.attendance import VisibleAnswer, visible_answers, visibly_present
from campaigns.schedule.models import OfferedDate, PlannedGameSession, State

PlannedOrPlayed = PlannedGameSession | GameSession


def present_game_sessions(seat: Seat, rows: Sequence[PlannedOrPlayed]) -> list[answers.GameSession]:
    """Return the rows as this seat may see them. One that was played also has what its plan had."""
    plans = [planned for planned in map(_plan_of, rows) if planned]
    prefetch_related_objects(plans, "offered_dates__ticks__seat__user")
    replies = visible_answers(seat, plans)
    present = visibly_present(seat, [row for row in rows if isinstance(row, GameSession)])
    shown = []
    for row in rows:
        fields: dict[str, object] = {}
        if planned := _plan_of(row):
            fields |= _plan_fields(planned, replies[planned.pk])
        if isinstance(row, GameSession):
            fields |= {"state": State.PLAYED, "number": row.number, "played_on": row.played_on}
            fields |= {"recap": row.recap, "present": present[row.pk]}
        gm, gm_notes = row.gm and row.gm.username, row.gm_notes if seat.is_gm else None
        shown.append(answers.GameSession.of(row, gm=gm, gm_notes=gm_notes, **fields))
    return shown


def _plan_of(row: PlannedOrPlayed) -> PlannedGameSession | None:
    return row if isinstance(row, PlannedGameSession) else getattr(row, "planned", None)


def _plan_fields(planned: PlannedGameSession, replies: Sequence[VisibleAnswer]) -> dict[str, object]:
    return {
        "id": planned.pk,
        "state": planned.state,
        "starts_at": planned.starts_at,
        "ends_at": planned.ends_at,
        "place": planned.place,
        "pitch": planned.pitch,
        "places": planned.places,
        "offered_dates": [_offered_date(each) for each in planned.offered_dates.all()],
        "answers": [answers.Reply.of(each, player=each.person and each.person.username) for each in replies],
    }


def _offered_date(offered: OfferedDate) -> answers.OfferedDate:
    return answers.OfferedDate.of(
        offered, ticked_by=[tick.seat.user.username for tick in offered.ticks.all()]
    )
