"""Deleting an account. The party's history stays, without the person's name."""

from collections.abc import Iterator, Sequence

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from campaigns.api.idempotency import remove_username_from_receipts
from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.characters.models import Entry
from campaigns.players.models import User
from rules.engine.refusals import Refusal

Status = Proposal.Status


def run_alone_by(user: User) -> list[Campaign]:
    other_gms = Seat.objects.filter(role=Role.GM).exclude(user=user)
    theirs = Campaign.objects.filter(seats__user=user, seats__role=Role.GM)
    return list(theirs.exclude(pk__in=other_gms.values("campaign")).order_by("name", "pk"))


def is_only_owner(user: User) -> bool:
    owners = User.objects.filter(is_superuser=True, is_active=True)
    return list(owners.values_list("pk", flat=True)[:2]) == [user.pk]


@transaction.atomic
def delete_account(*, user: User) -> None:
    campaigns = _lock(user)
    if run_alone_by(user) or is_only_owner(user):
        raise Refusal("Your account wasn't deleted, because someone has to take over from you first.")
    user.proposals.filter(status=Status.DRAFT).delete()
    for proposal in user.proposals.filter(status__in=Proposal.OPEN):
        transitions.transition(
            proposal, Status.WITHDRAWN, user, "withdrew it", "Its player deleted their account."
        )
    _remove_username_from_imported_entries(user, campaigns)
    remove_username_from_receipts(user, campaigns)
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=user.pk).delete()
    user.seats.all().delete()
    # Entries, proposals, comments and characters lose their key to the account. The rest cascades.
    User.objects.filter(pk=user.pk).delete()
    for campaign in campaigns:
        campaign.mark_changed()


def _lock(user: User) -> list[Campaign]:
    """Lock every campaign that they have had a hand in, and only then accounts, as other writers do.

    Other owners are locked too, so that the last two can't both go at once.
    """
    ids = set(_campaign_ids(user))
    campaigns = list(Campaign.objects.select_for_update().filter(pk__in=ids).order_by("pk"))
    accounts = Q(is_superuser=True) | Q(pk=user.pk) if user.is_superuser else Q(pk=user.pk)
    list(User.objects.select_for_update().filter(accounts).order_by("pk"))
    return campaigns


def _campaign_ids(user: User) -> Iterator[int]:
    yield from user.seats.values_list("campaign", flat=True)
    yield from user.characters.values_list("campaign", flat=True)
    entries = Entry.objects.filter(Q(author=user) | Q(approver=user))
    yield from entries.values_list("campaign", flat=True).distinct()
    proposals = Proposal.objects.filter(Q(author=user) | Q(decider=user) | Q(comments__author=user))
    yield from proposals.order_by().values_list("character__campaign", flat=True).distinct()


def _remove_username_from_imported_entries(user: User, campaigns: Sequence[Campaign]) -> None:
    """A character file names people as text. In other campaigns the same name may be someone else's."""
    imported = Entry.objects.filter(campaign__in=campaigns, imported_metadata__isnull=False)
    naming = [("by", user.username), ("approved_by", user.username)]
    for entry in imported.only("imported_metadata"):
        rest = dict(item for item in (entry.imported_metadata or {}).items() if item not in naming)
        if rest != entry.imported_metadata:
            entry.imported_metadata = rest
            entry.save(update_fields=["imported_metadata"])
