"""Permission checks and locks for campaigns. A non-member gets 404; a player on a GM-only page gets 403."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.common.repeated_posts import record_change
from campaigns.players.models import User

GM_ONLY = "Only a GM of this campaign can do that."
ARCHIVED = "This campaign is archived, so nothing in it can change. A GM can bring it back."


def seat_for(
    user: User,
    campaign_id: int,
    *,
    change: bool = False,
    gm: bool = False,
    even_archived: bool = False,
    annotations: Mapping[str, Any] | None = None,
) -> Seat:
    """Return the user's seat. With `change` or `gm`, raise PermissionDenied if the campaign is archived.

    Any `annotations` are read in the same query.
    """
    seats = user.seats.select_related("campaign").annotate(**annotations or {})
    seat = get_object_or_404(seats, campaign=campaign_id)
    if gm and not seat.is_gm:
        raise PermissionDenied(GM_ONLY)
    if (change or gm) and not even_archived:
        require_unarchived(seat.campaign)
    return seat


def role_of(user: User, campaign_id: int) -> str | None:
    return Seat.objects.filter(campaign_id=campaign_id, user=user).values_list("role", flat=True).first()


def require_gm(user: User, campaign_id: int) -> None:
    """Raise PermissionDenied unless the user is a GM. Operations call this again under their lock."""
    if role_of(user, campaign_id) != Role.GM:
        raise PermissionDenied(GM_ONLY)


def require_unarchived(campaign: Campaign) -> None:
    if campaign.is_archived:
        raise PermissionDenied(ARCHIVED)


def lock_campaign(campaign_id: int, *, even_archived: bool = False) -> Campaign:
    """Lock the campaign's row until the transaction ends, and return the campaign as it is now.

    Every write takes this one lock, so none reaches a campaign that was just archived or deleted, and an
    award to a whole party can't deadlock.
    """
    record_change()
    campaign = get_object_or_404(Campaign.objects.select_for_update(), pk=campaign_id)
    if not even_archived:
        require_unarchived(campaign)
    return campaign


def lock_seat(campaign_id: int, user: User) -> Seat:
    """Lock the campaign, and return the user's seat in it. Raise PermissionDenied if they have none."""
    if seat := lock_campaign(campaign_id).seats.filter(user=user).first():
        return seat
    raise PermissionDenied("Only someone in this campaign can do that.")


def lock_as_gm(campaign_id: int, gm: User, *, even_archived: bool = False) -> Campaign:
    campaign = lock_campaign(campaign_id, even_archived=even_archived)
    require_gm(gm, campaign_id)
    return campaign
