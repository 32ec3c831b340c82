"""The log of a campaign's stash, and who may read which names in it.

Everyone with a seat reads every line. A line names its character only to a reader who could see that
character at the time, and still can. GMs read every name.
"""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.access import visible_characters
from campaigns.characters.models import Character, shown_name_fields
from campaigns.common.queries import keep_latest
from campaigns.play.models import GearItem, StashChange

CHANGES_KEPT = 1000
LINES_IN_SUMMARY = 12


def record_stash_change(
    seat: Seat,
    action: StashChange.Action,
    item: GearItem,
    count: int,
    *,
    character: Character | None = None,
    former_name: str = "",
    is_gone: bool = False,
) -> None:
    """Log a change that has been made, and bring the stash's summary and open pages up to date.

    The seat's campaign must be locked. With `is_gone`, the caller deletes the item afterwards.
    """
    changes = seat.campaign.stash_changes
    changes.create(
        author_id=seat.user_id,
        action=action,
        gone_item_id=item.pk if is_gone else None,
        name=item.name,
        former_name=former_name,
        count=count,
        character=character,
        is_private=bool(character and character.is_private),
        private_to_id=character.player_id if character and character.is_private else None,
    )
    keep_latest(changes.all(), CHANGES_KEPT)
    _save_summary(
        seat.campaign, [each for each in seat.campaign.stash.all() if not (is_gone and each == item)]
    )
    seat.campaign.count_change()


def _save_summary(campaign: Campaign, items: Sequence[GearItem]) -> None:
    campaign.stash_summary = [each.in_words for each in items[:LINES_IN_SUMMARY]]
    if rest := items[LINES_IN_SUMMARY:]:
        campaign.stash_summary.append(f"and {len(rest)} more")
    campaign.save(update_fields=["stash_summary"])


def stash_changes(seat: Seat) -> QuerySet[StashChange]:
    """Return the log, newest first."""
    return seat.campaign.stash_changes.select_related("author").order_by("-pk")


def told_to(seat: Seat, changes: Iterable[StashChange]) -> list[tuple[StashChange, str]]:
    """Return each change with the sentence that this seat may read."""
    characters = visible_characters(seat).only("campaign", *shown_name_fields())
    names: dict[int | None, str] = {each.pk: str(each) for each in characters}

    def name_in(change: StashChange) -> str:
        knew = seat.is_gm or not change.is_private or seat.user_id in (change.private_to_id, change.author_id)
        return names.get(change.character_id, "") if knew else ""

    return [(change, change.in_words(name_in(change))) for change in changes]


def why_gone(seat: Seat, character: Character | None, item_id: int) -> str:
    """Return what to tell someone who acts on a line that has left a character's gear, or else the stash."""
    changes = stash_changes(seat).filter(gone_item_id=item_id)
    handed_in = Q(action=StashChange.Action.HANDED_IN)
    changes = changes.filter(handed_in, character=character) if character else changes.exclude(handed_in)
    told = (f"{change.name} is gone. {sentence}" for change, sentence in told_to(seat, changes[:1]))
    return next(told, "Someone else has removed that line.")
