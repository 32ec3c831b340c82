"""Listing a campaign's game sessions, and planning one."""

from collections.abc import Iterable
from typing import Annotated, Literal
from uuid import uuid4

from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from ninja import Query, Router

from campaigns.api import answers, bodies
from campaigns.api.access import ANY_TOKEN
from campaigns.api.idempotency import OptionalKey, answer_once
from campaigns.api.paging import Limit
from campaigns.api.presenting_game_sessions import PlannedOrPlayed, present_game_sessions
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Campaign
from campaigns.players.requests import Request
from campaigns.schedule.models import STILL_ON, State
from campaigns.schedule.planning import plan_game_session

router = Router(tags=["Game sessions"])

GAME_SESSIONS = "/campaigns/{id:campaign_id}/game-sessions"
MAX_OFFSET = 1_000_000
Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET, description="How many to skip.")]
OnlyState = Annotated[
    Literal["planned", "over", "played", "cancelled"] | None, Query(description="Only those in this state.")
]


@router.get(GAME_SESSIONS, response=answers.GameSessions, auth=ANY_TOKEN, summary="List game sessions")
def list_game_sessions(
    request: Request, campaign_id: int, state: OnlyState = None, offset: Offset = 0, limit: Limit = 20
) -> answers.GameSessions:
    """Return a page of game sessions. The `planned` come first, soonest first.

    Then come those that are `over`, `played` and `cancelled`, each with the latest first.
    """
    seat = seat_for(request.user, campaign_id)
    lists = [rows for name, rows in _by_state(seat.campaign).items() if state in (name, None)]
    found = _slice(lists, offset, limit + 1)
    return answers.GameSessions(
        game_sessions=present_game_sessions(seat, found[:limit]),
        next_offset=offset + limit if len(found) > limit else None,
    )


@router.post(GAME_SESSIONS, response=answers.GameSession, summary="Plan a game session")
def create_game_session(
    request: Request, campaign_id: int, body: bodies.NewGameSession, idempotency_key: OptionalKey = None
) -> HttpResponse:
    """Plan a game session that you will run, as a GM. The party is told, as from the pages."""
    seat = seat_for(request.user, campaign_id, gm=True)

    def plan() -> answers.GameSession:
        planned = plan_game_session(
            campaign=seat.campaign,
            gm=request.user,
            times=[body.starts_at],
            idempotency_key=uuid4(),
            **body.model_dump(exclude={"starts_at"}),
        )
        # This gives its time in UTC, as a later GET will.
        planned.refresh_from_db()
        return present_game_sessions(seat, [planned])[0]

    return answer_once(request, idempotency_key, body, plan)


def _by_state(campaign: Campaign) -> dict[str, QuerySet[PlannedOrPlayed]]:
    plans = campaign.planned_game_sessions.select_related("gm")
    latest_first = plans.order_by(F("starts_at").desc(nulls_last=True), "-pk")
    return {
        State.PLANNED: plans.upcoming().order_by(F("starts_at").asc(nulls_last=True), "pk"),
        State.OVER: latest_first.open().filter(starts_at__lte=timezone.now() - STILL_ON),
        State.PLAYED: campaign.game_sessions.select_related("gm", "planned").order_by("-number"),
        State.CANCELLED: latest_first.filter(is_cancelled=True, game_session=None),
    }


def _slice(lists: Iterable[QuerySet[PlannedOrPlayed]], offset: int, count: int) -> list[PlannedOrPlayed]:
    """Return `count` rows from `offset` on, as if the lists were one."""
    found: list[PlannedOrPlayed] = []
    for rows in lists:
        found += rows[offset : offset + count - len(found)]
        offset = offset and max(offset - rows.count(), 0)
    return found
