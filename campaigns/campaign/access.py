"""Who may see and run a campaign. An outsider gets 404; a player at a GM's door gets 403."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.players.models import User

GM_ONLY = "Only a GM of this campaign can do that."


def seat_for(user: User, campaign_id: int, *, gm: bool = False) -> Seat:
    """For views: the person's seat, with its campaign."""
    seat = get_object_or_404(Seat.objects.select_related("campaign"), campaign_id=campaign_id, user=user)
    if gm and not seat.is_gm:
        raise PermissionDenied(GM_ONLY)
    return seat


def role_of(user: User, campaign_id: int) -> str | None:
    return Seat.objects.filter(campaign_id=campaign_id, user=user).values_list("role", flat=True).first()


def require_gm(user: User, campaign_id: int) -> None:
    """For operations, which check again under their lock."""
    if role_of(user, campaign_id) != Role.GM:
        raise PermissionDenied(GM_ONLY)


def lock_campaign(campaign_id: int) -> Campaign:
    return Campaign.objects.select_for_update().get(pk=campaign_id)
