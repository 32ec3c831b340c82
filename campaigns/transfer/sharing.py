"""Creating and revoking a sheet's read-only link."""

from django.db import transaction

from campaigns.characters.access import lock_to_change, require_joined
from campaigns.characters.models import Character
from campaigns.players.models import User
from campaigns.transfer.models import ShareLink


def link_to(character: Character) -> ShareLink | None:
    return ShareLink.objects.open().select_related("sharer__user").filter(character=character).first()


@transaction.atomic
def share(*, character: Character, actor: User) -> ShareLink:
    """Return the character's share link, and create it if there is none."""
    access = lock_to_change(character, actor)
    character = access.character
    require_joined(character)
    delete_lapsed_links(campaign_id=character.campaign_id)
    return link_to(character) or ShareLink.objects.create(
        character=character, sharer=access.seat, player_id=character.player_id
    )


@transaction.atomic
def revoke(*, character: Character, actor: User) -> None:
    lock_to_change(character, actor, even_archived=True)
    ShareLink.objects.filter(character=character).delete()


def delete_lapsed_links(*, campaign_id: int) -> None:
    """Delete the links that a change of player or role closed, so that reverting it can't reopen them."""
    links = ShareLink.objects.filter(character__campaign=campaign_id)
    links.exclude(pk__in=links.open()).delete()
