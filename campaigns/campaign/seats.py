"""Invitations, and joining and leaving a campaign."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.campaign.access import lock_as_gm, lock_campaign, require_gm
from campaigns.campaign.models import Campaign, Invitation, Role, Seat
from campaigns.players.models import User
from rules.engine.refusals import Refusal

MAX_SEATS = 100
MAX_INVITATIONS = 50
FULL = f"This campaign is full: it seats at most {MAX_SEATS} people. Ask the GM to make room."


def is_full(campaign: Campaign) -> bool:
    return campaign.seats.count() >= MAX_SEATS


@transaction.atomic
def invite(*, campaign: Campaign, gm: User, duration: timedelta | None) -> Invitation:
    lock_as_gm(campaign.pk, gm)
    if campaign.invitations.open().count() >= MAX_INVITATIONS:
        raise Refusal(f"A campaign has at most {MAX_INVITATIONS} open invitations. Revoke one first.")
    return campaign.invitations.create(expires_at=timezone.now() + duration if duration else None)


@transaction.atomic
def revoke(*, invitation: Invitation, gm: User) -> None:
    lock_as_gm(invitation.campaign_id, gm)
    Invitation.objects.filter(pk=invitation.pk).update(revoked=True)


@transaction.atomic
def join(*, invitation: Invitation, user: User) -> Seat:
    campaign = lock_campaign(invitation.campaign_id)
    if not campaign.invitations.open().filter(pk=invitation.pk).exclude(barred=user).exists():
        raise Refusal("This invitation no longer works for you. Ask the GM for a new one.")
    if is_full(campaign) and not campaign.seats.filter(user=user).exists():
        raise Refusal(FULL)
    return campaign.seats.get_or_create(user=user)[0]


@transaction.atomic
def remove_seat(*, seat: Seat, actor: User) -> None:
    """Leave a campaign, or as a GM remove someone from it. Their characters and history stay."""
    is_leaving = seat.user_id == actor.pk
    campaign = lock_campaign(seat.campaign_id, even_archived=is_leaving)
    if not is_leaving:
        require_gm(actor, campaign.pk)
        for invitation in campaign.invitations.open():
            invitation.barred.add(seat.user_id)
    campaign.seats.filter(pk=seat.pk).delete()
    require_a_gm_remains(campaign)


def require_a_gm_remains(campaign: Campaign) -> None:
    if not campaign.seats.filter(role=Role.GM).exists():
        title = campaign.system.presentation.gm_title
        first = "Bring it back and make" if campaign.is_archived else "Make"
        raise Refusal(f"A campaign can't be without its {title}. {first} someone else {title} first.")
