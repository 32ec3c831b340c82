"""The GM's steps, for one character or a whole party."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from campaigns.advancement.outlooks import Awards, naming
from campaigns.campaign.access import require_gm
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User


@transaction.atomic
def award(
    *,
    awards: Awards,
    gm: User,
    key: UUID,
    story: str = "",
    seen: str | None = None,
    closes: GameSession | None = None,
) -> list[Entry]:
    """Give each character an entry, all or nothing. What proposals hold never stops a GM."""
    entries = []
    for character, steps in awards.items():
        require_gm(gm, character.campaign_id)
        with naming(character):
            entries.append(
                ledger.append(
                    character=character,
                    author=gm,
                    steps=steps,
                    story=story,
                    key=key,
                    seen=seen,
                    closes=closes,
                )
            )
    return entries


def is_recorded(characters: Iterable[Character], key: UUID) -> bool:
    return Entry.objects.filter(character__in=list(characters), key=key).exists()
