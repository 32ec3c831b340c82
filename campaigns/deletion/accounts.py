"""Deleting an account. The party's history stays, without the person's name."""

from collections.abc import Sequence

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from campaigns.api.idempotency import delete_receipts
from campaigns.approvals import transitions
from campaigns.approvals.claims import end_lapsed_claims
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign, GameSession, Role, Seat
from campaigns.characters.models import Entry
from campaigns.characters.namesakes import label_namesakes
from campaigns.membership.former_notes import set_notes_aside
from campaigns.play.models import Roll, StashChange
from campaigns.play.recording import delete_unsent_posts
from campaigns.players.models import User, owners
from campaigns.schedule.places import tidy_tables
from campaigns.wiki.models import PageVersion
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order


def campaigns_with_only_gm(user: User) -> list[Campaign]:
    other_gms = Seat.objects.filter(role=Role.GM).exclude(user=user)
    theirs = Campaign.objects.filter(seats__user=user, seats__role=Role.GM)
    return in_dictionary_order(theirs.exclude(pk__in=other_gms.values("campaign")).order_by("pk"))


def is_only_owner(user: User) -> bool:
    return list(owners().values_list("pk", flat=True)[:2]) == [user.pk]


@transaction.atomic
def delete_account(*, user: User) -> None:
    campaigns = _lock_campaigns_and_accounts(user)
    if campaigns_with_only_gm(user) or is_only_owner(user):
        raise Refusal("Your account wasn't deleted, because someone has to take over from you first.")
    user.proposals.filter(status=Proposal.Status.DRAFT).delete()
    # A shared sheet's proposal stays open, since its other players answer for it too. So do awards.
    for proposal in user.proposals.filter(status__in=Proposal.OPEN, character__shared_as="", awards_of=None):
        transitions.transition(
            proposal, Proposal.Status.WITHDRAWN, user, "withdrew it", "Its player deleted their account."
        )
    _remove_username_from_imported_entries(user, campaigns)
    delete_receipts(Q(user=user))
    delete_unsent_posts(Roll.objects.filter(author=user, character=None))
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=user.pk).delete()
    user.seats.all().delete()
    characters = list(user.characters.select_related("campaign"))
    for character in characters:
        set_notes_aside(character)
    user.characters.update(player_has_left=False)
    # Entries, proposals, comments, rolls, stash changes, pages and characters have their key set to null.
    # The rest cascades.
    User.objects.filter(pk=user.pk).delete()
    for campaign in campaigns:
        tidy_tables(campaign)
        # Their characters are guests' now, and another guest's may have the same name.
        label_namesakes(campaign, [each for each in characters if each.campaign_id == campaign.pk])
        end_lapsed_claims(campaign)
        campaign.count_change()


def _lock_campaigns_and_accounts(user: User) -> list[Campaign]:
    """Lock and return every campaign that refers to the user. Lock accounts last, as other writers do.

    Other owners are locked too, so that the last two can't both delete their accounts at once.
    """
    campaigns = list(Campaign.objects.select_for_update().filter(pk__in=campaign_ids_of(user)).order_by("pk"))
    accounts = Q(is_superuser=True) | Q(pk=user.pk) if user.is_superuser else Q(pk=user.pk)
    list(User.objects.select_for_update().filter(accounts).order_by("pk"))
    return campaigns


def campaign_ids_of(user: User) -> set[int]:
    """Return the ids of the campaigns in which the user has a seat, or that have a row referring to them."""
    entries = Entry.objects.filter(Q(author=user) | Q(approver=user))
    proposals = Proposal.objects.filter(Q(author=user) | Q(decider=user) | Q(comments__author=user))
    stash_changes = StashChange.objects.filter(Q(author=user) | Q(private_to=user))
    return {
        *user.seats.values_list("campaign", flat=True),
        *user.characters.values_list("campaign", flat=True),
        *user.former_notes.values_list("character__campaign", flat=True),
        *user.recollections.values_list("game_session__campaign", flat=True),
        *user.logged_rolls.values_list("campaign", flat=True).distinct(),
        *PageVersion.objects.filter(author=user).values_list("page__campaign", flat=True).distinct(),
        *GameSession.objects.filter(gm=user).values_list("campaign", flat=True).distinct(),
        *stash_changes.values_list("campaign", flat=True).distinct(),
        *entries.values_list("campaign", flat=True).distinct(),
        *proposals.order_by().values_list("character__campaign", flat=True).distinct(),
    }


def _remove_username_from_imported_entries(user: User, campaigns: Sequence[Campaign]) -> None:
    """Remove the username from imported metadata, only in `campaigns`: elsewhere it may be someone else's."""
    imported = Entry.objects.filter(campaign__in=campaigns, imported_metadata__isnull=False)
    mentions = [("by", user.username), ("approved_by", user.username)]
    for entry in imported.only("imported_metadata"):
        rest = dict(item for item in (entry.imported_metadata or {}).items() if item not in mentions)
        if rest != entry.imported_metadata:
            entry.imported_metadata = rest
            entry.save(update_fields=["imported_metadata"])
