"""Archiving a campaign, and deleting a campaign or a character with everything that refers to it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from campaigns.api.idempotency import delete_receipts_about
from campaigns.approvals.transitions import delete_proposal_notices
from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.characters.access import CharacterAccess, lock_to_change
from campaigns.characters.models import Character
from campaigns.characters.namesakes import mark_namesakes
from campaigns.notices.models import Message, Notice
from campaigns.play.recording import delete_unsent_posts
from campaigns.players.models import User


@transaction.atomic
def delete_campaign(*, campaign: Campaign, gm: User) -> None:
    """Delete the campaign and all in it. Entries' RESTRICT keys allow it, since the entries cascade too."""
    lock_as_gm(campaign.pk, gm, even_archived=True).delete()


def require_may_delete(access: CharacterAccess) -> None:
    """Allow only a GM to delete an accepted character, since its history is also the party's."""
    if not (access.is_gm or access.character.is_new):
        raise PermissionDenied("Only a GM can delete a character that was accepted. You can retire it.")


@transaction.atomic
def delete_character(*, character: Character, actor: User) -> None:
    access = lock_to_change(character, actor)
    require_may_delete(access)
    character, campaign = access.character, access.character.campaign
    _delete_notices_and_messages(character)
    delete_receipts_about(character)
    delete_unsent_posts(character.logged_rolls.all())
    version_ids = list(character.entries.values_list("house_rules", flat=True).distinct())
    character.delete()
    mark_namesakes(campaign)
    campaign.house_rules_versions.filter(pk__in=version_ids, number=None).delete()
    campaign.mark_changed()


def _delete_notices_and_messages(character: Character) -> None:
    campaign = character.campaign
    links_to_character = Q(url__startswith=character.get_absolute_url()) | Q(url=character.url_in_party)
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
def set_archived(*, campaign: Campaign, gm: User, archived: bool) -> None:
    """Archive or restore the campaign. Proposals, drafts and invitations are kept for when it is restored."""
    campaign = lock_as_gm(campaign.pk, gm, even_archived=True)
    campaign.is_archived = archived
    campaign.save(update_fields=["is_archived"])
    campaign.mark_changed()
