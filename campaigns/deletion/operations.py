"""Archiving a campaign, and deleting a campaign, a character or a page with everything that refers to it."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.advancement.dice_first import report_discarded_dice
from campaigns.api.idempotency import delete_receipts
from campaigns.approvals.transitions import delete_proposal_notices
from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.characters.access import CharacterAccess, lock_to_change
from campaigns.characters.models import Character
from campaigns.characters.namesakes import label_namesakes
from campaigns.common.models import Receipt
from campaigns.notices.models import Message, Notice
from campaigns.play.recording import delete_unsent_posts
from campaigns.players.models import User
from campaigns.schedule.places import tidy_tables
from campaigns.wiki.models import Page, PageVersion
from rules.engine.refusals import Refusal

ROWS_AT_ONCE = 2000


def delete_campaign(*, campaign: Campaign, gm: User) -> None:
    """Archive the campaign so that nobody can change it, then delete it with all its contents."""
    with transaction.atomic():
        campaign = lock_as_gm(campaign.pk, gm, even_archived=True)
        campaign.is_archived = campaign.is_being_deleted = True
        campaign.save(update_fields=["is_archived", "is_being_deleted"])
        campaign.count_change()
    _delete_piece_by_piece(campaign)


def finish_deleting_campaigns() -> None:
    """Delete what is left of any campaign whose deletion was cut short, as by a crash."""
    for campaign in Campaign.objects.filter(is_being_deleted=True):
        _delete_piece_by_piece(campaign)


def _delete_piece_by_piece(campaign: Campaign) -> None:
    """Delete in many short transactions, so that other campaigns can write between them.

    The seats go early, and with them everyone's access. Entries' RESTRICT keys allow each step, since a
    character's entries cascade with it.
    """
    _delete_in_batches(Notice.objects.filter(seat__campaign=campaign))
    campaign.seats.all().delete()
    _delete_in_batches(campaign.logged_rolls.all())
    _delete_in_batches(PageVersion.objects.filter(page__campaign=campaign))
    _delete_in_batches(campaign.wiki_pages.all())
    delete_receipts(Q(mentions__character__campaign=campaign))
    delete_receipts(Q(mentions__campaign=campaign))
    for character in campaign.characters.only("campaign"):
        character.delete()
    Campaign.objects.filter(pk=campaign.pk).delete()


def _delete_in_batches(rows: QuerySet[Any]) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        rows.model.objects.filter(pk__in=ids).delete()


def require_may_delete(access: CharacterAccess) -> None:
    if not access.can_delete:
        raise PermissionDenied("Only a GM can delete a character that was accepted. You can retire it.")


@transaction.atomic
def delete_character(*, character: Character, actor: User) -> None:
    access = lock_to_change(character, actor)
    require_may_delete(access)
    character, campaign = access.character, access.character.campaign
    _delete_notices_and_messages(character)
    report_discarded_dice(access)
    delete_receipts(Q(mentions__character=character))
    delete_unsent_posts(character.logged_rolls.all())
    version_ids = list(character.entries.values_list("house_rules", flat=True).distinct())
    character.delete()
    label_namesakes(campaign)
    tidy_tables(campaign)
    campaign.house_rules_versions.filter(pk__in=version_ids, number=None).delete()
    campaign.count_change()


def _delete_notices_and_messages(character: Character) -> None:
    campaign = character.campaign
    # Older notices have `url_in_party` without its query.
    links_to_party = Q(url__endswith=f"#character-{character.pk}")
    links_to_character = Q(url__startswith=character.get_absolute_url()) | links_to_party
    delete_proposal_notices(character)
    Notice.objects.filter(links_to_character, seat__campaign=campaign).delete()
    unsent = Message.objects.filter(webhook__campaign=campaign)
    unsent.filter(links_to_character).delete()
    # A message about several characters is still sent for the others.
    for message in unsent.filter(idempotency_key__in=character.entries.values("idempotency_key")):
        if subject := next(
            (each for each in (str(character), character.name) if each in message.subjects), None
        ):
            message.subjects.remove(subject)
            row = unsent.filter(pk=message.pk)
            if message.subjects:
                row.update(subjects=message.subjects)
            else:
                row.delete()


@transaction.atomic
def erase_page(*, page: Page, gm: User) -> None:
    """Delete a deleted page for good, with its versions, its picture and any answer of the API's about it."""
    campaign = lock_as_gm(page.campaign_id, gm)
    if not campaign.wiki_pages.filter(pk=page.pk, is_deleted=True).delete()[0]:
        raise Refusal("That page is no longer among the deleted pages, so nothing was done.")
    receipts = Receipt.objects.filter(user=page.author_id, mentions__campaign=campaign)
    delete_receipts(Q(pk__in=[each.pk for each in receipts if each.answer.get("id") == str(page.key)]))
    campaign.count_change(is_secret=page.is_secret)


@transaction.atomic
def set_archived(*, campaign: Campaign, gm: User, archived: bool) -> None:
    """Archive or restore the campaign. Proposals, drafts and invitations are kept for when it is restored."""
    campaign = lock_as_gm(campaign.pk, gm, even_archived=True)
    campaign.is_archived = archived or campaign.is_being_deleted
    campaign.save(update_fields=["is_archived"])
    campaign.count_change()
