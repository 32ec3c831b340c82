"""Invitations, and the limits on a campaign's seats."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, Invitation, Role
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


def require_a_gm_remains(campaign: Campaign) -> None:
    if not campaign.seats.filter(role=Role.GM).exists():
        title = campaign.system.presentation.gm_title
        first = "Bring it back and make" if campaign.is_archived else "Make"
        raise Refusal(f"A campaign can't be without its {title}. {first} someone else {title} first.")
