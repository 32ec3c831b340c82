"""Joining and leaving a campaign."""

from django.db import transaction

from campaigns.approvals.claims import end_lapsed_claims
from campaigns.campaign.access import lock_campaign, require_gm
from campaigns.campaign.models import Invitation, Seat
from campaigns.campaign.seats import FULL, is_full, require_a_gm_remains
from campaigns.players.models import User
from campaigns.schedule.places import tidy_tables
from rules.engine.refusals import Refusal


@transaction.atomic
def join(*, invitation: Invitation, user: User) -> Seat:
    campaign = lock_campaign(invitation.campaign_id)
    if not campaign.invitations.open().filter(pk=invitation.pk).exclude(barred=user).exists():
        raise Refusal("This invitation no longer works for you. Ask the GM for a new one.")
    if is_full(campaign) and not campaign.seats.filter(user=user).exists():
        raise Refusal(FULL)
    campaign.characters.filter(player=user).update(player_has_left=False)
    campaign.count_change()
    return campaign.seats.get_or_create(user=user)[0]


@transaction.atomic
def remove_seat(*, seat: Seat, actor: User) -> list[Invitation]:
    """Leave a campaign, or as a GM remove someone from it. Their characters and history stay.

    Removing someone replaces the open invitations, whose links they may know. Return the new ones.
    """
    is_leaving = seat.user_id == actor.pk
    campaign = lock_campaign(seat.campaign_id, even_archived=is_leaving)
    if not is_leaving:
        require_gm(actor, campaign.pk)
    if not campaign.seats.filter(pk=seat.pk).delete()[0]:
        return []
    require_a_gm_remains(campaign)
    end_lapsed_claims(campaign)
    campaign.characters.filter(player=seat.user_id).update(player_has_left=True)
    seat.user.shared_sheets.remove(*campaign.characters.shared())
    tidy_tables(campaign)
    campaign.count_change()
    if is_leaving:
        return []
    return [_replace(each, seat.user) for each in campaign.invitations.open().order_by("pk")]


def _replace(invitation: Invitation, removed: User) -> Invitation:
    """Revoke the invitation, and return a new one that ends at the same time. Neither lets `removed` in."""
    invitation.revoked = True
    invitation.save(update_fields=["revoked"])
    invitation.barred.add(removed)
    new = invitation.campaign.invitations.create(expires_at=invitation.expires_at)
    new.barred.set(invitation.barred.all())
    return new
