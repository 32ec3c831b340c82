"""Locks and checks for the operations on a planned game session."""

from django.shortcuts import get_object_or_404

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.players.models import User
from campaigns.schedule.models import OfferedDate, PlannedGameSession
from rules.engine.refusals import Refusal


def lock_plan_as_gm(planned: PlannedGameSession, gm: User) -> PlannedGameSession:
    """Lock the campaign, and return the game session as it is now. It must be open."""
    return open_plan(lock_as_gm(planned.campaign_id, gm), planned)


def open_plan(locked: Campaign, planned: PlannedGameSession) -> PlannedGameSession:
    """Return the game session as it is now, or raise Refusal if it is cancelled or closed out."""
    planned = get_object_or_404(locked.planned_game_sessions, pk=planned.pk)
    if planned.is_cancelled:
        raise Refusal("This game session was cancelled.")
    if not planned.is_open:
        raise Refusal("This game session has been closed out, and is in the journal.")
    return planned


def find_offered_date(planned: PlannedGameSession, date_id: int) -> OfferedDate:
    if offered := planned.offered_dates.filter(pk=date_id).first():
        return offered
    raise Refusal(
        "A date has been chosen already." if planned.starts_at else "That date was taken off the list."
    )
