"""Gear: a plain list, which costs nothing and stays out of the history.

Each character has such a list, and so has the party: its stash. Every change of the stash is logged.
"""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaigns.campaign.access import lock_seat
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.access import lock_to_change, require_joined, visible_characters
from campaigns.characters.models import Character, is_played_by
from campaigns.characters.roster import RosterPage, one_page_of
from campaigns.common.editing import Edits, apply_edits
from campaigns.common.stale_forms import Stale
from campaigns.play.models import GearItem, GearRoll, StashChange
from campaigns.play.stash_log import record_stash_change, why_gone
from campaigns.play.typed_rolls import check_formula
from campaigns.players.models import User
from rules.engine.numbers import LARGEST
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order

MAX_GEAR = 200

Action = StashChange.Action


class UnreadableRoll(Refusal):
    """One of a line's rolls can't be rolled."""

    def __init__(self, roll: GearRoll, cause: Refusal) -> None:
        super().__init__(f"{roll.label or roll.formula}: {cause}")
        self.roll, self.cause = roll, cause


@dataclass(frozen=True)
class GearHolder:
    """A character, or with none the party's stash, and the seat of the person who changes its gear."""

    seat: Seat
    character: Character | None = None

    def __str__(self) -> str:
        return str(self.character or "The stash")

    @property
    def owner(self) -> Character | Campaign:
        return self.character or self.seat.campaign

    @property
    def fields(self) -> dict[str, Any]:
        """The field of a GearItem that says that it is this holder's."""
        return {"character": self.character} if self.character else {"campaign": self.seat.campaign}

    @property
    def items(self) -> QuerySet[GearItem]:
        return GearItem.objects.filter(**self.fields)

    def find(self, item_id: int) -> GearItem:
        """Return the line as it is now, or refuse by saying what became of it."""
        if item := self.items.filter(pk=item_id).first():
            return item
        raise Refusal(why_gone(self.seat, self.character, item_id))


def recipients_for(seat: Seat, search: str = "") -> tuple[list[Character], RosterPage | None]:
    """Return the sheets in play that this seat may hand the stash's gear to, with its own first.

    Of many, return the first few that the search finds, and their page of the roster.
    """
    in_play = visible_characters(seat).active()
    sheets = in_play if seat.is_gm else in_play.filter(is_played_by(seat.user_id))
    if roster := one_page_of(sheets, seat.user_id, {"search": search}):
        return roster.load(sheets), roster
    return sorted(in_dictionary_order(sheets), key=lambda each: each.player_id != seat.user_id), None


@transaction.atomic
def add_gear(
    *,
    character: Character | None = None,
    campaign: Campaign | None = None,
    actor: User,
    name: str,
    count: int = 1,
    note: str = "",
    rolls_text: str = "",
) -> GearItem:
    """Add gear to a character or else to a campaign's stash. It joins a like line if there is one."""
    gear = GearItem(character=character, campaign=campaign, name=name, note=note, rolls_text=rolls_text)
    holder = _lock(gear.owner, actor)
    _check_rolls(holder, gear.rolls)
    item = _put(holder, gear, count)
    _record(holder, Action.ADDED, item, count)
    return item


@transaction.atomic
def edit_gear(*, item: GearItem, actor: User, edits: Edits) -> None:
    """Change a line's name, note or rolls. Its count changes only by differences."""
    holder = _lock(item.owner, actor)
    item = holder.find(item.pk)
    name, rolls = item.name, item.rolls
    apply_edits(item, edits)
    # A formula that is kept as it was may name a stat of whoever had the gear before.
    kept = {roll.formula for roll in rolls}
    _check_rolls(holder, [roll for roll in item.rolls if roll.formula not in kept])
    if edits:
        _record(holder, Action.EDITED, item, item.count, former_name=name if name != item.name else "")


@transaction.atomic
def count_gear(*, item: GearItem, actor: User, by: int) -> None:
    """Add `by` to the item's count, so that two people's taps both count."""
    holder = _lock(item.owner, actor)
    item = holder.find(item.pk)
    _change_count(holder, item, by)
    _record(holder, Action.ADDED if by > 0 else Action.REDUCED, item, abs(by))


@transaction.atomic
def remove_gear(*, item: GearItem, actor: User, seen_count: int | None = None) -> None:
    """Remove a line, unless it has grown past the count that the actor saw."""
    holder = _lock(item.owner, actor)
    item = holder.find(item.pk)
    if seen_count is not None and item.count > seen_count:
        raise Stale(f"{holder} now has {item.count:,} of {item}. Remove it again if all of that should go.")
    _record(holder, Action.REMOVED, item, item.count, is_gone=True)
    item.delete()


@transaction.atomic
def hand_over_gear(*, item: GearItem, character: Character, actor: User, count: int = 1) -> None:
    """Move `count` of a line from the stash to the character, or from that character to the stash."""
    access = lock_to_change(character, actor)
    character, seat = access.character, access.seat
    require_joined(character)
    sheet, stash = GearHolder(seat, character), GearHolder(seat)
    giver, taker = (sheet, stash) if item.character_id else (stash, sheet)
    item = giver.find(item.pk)
    _change_count(giver, item, -count)
    _put(taker, item, count)
    action = Action.HANDED_IN if taker is stash else Action.HANDED_OUT
    record_stash_change(seat, action, item, count, character=character, is_gone=not item.count)
    character.count_play_change()
    if not item.count:
        item.delete()


def _lock(owner: Character | Campaign, actor: User) -> GearHolder:
    """Lock the campaign, and raise PermissionDenied unless the actor may change this owner's gear."""
    if isinstance(owner, Campaign):
        return GearHolder(lock_seat(owner.pk, actor))
    access = lock_to_change(owner, actor)
    return GearHolder(access.seat, access.character)


def _put(holder: GearHolder, gear: GearItem, count: int) -> GearItem:
    """Give the holder `count` of this gear, on a like line or else a new one, and return that line."""
    items = list(holder.items)
    if like := next((each for each in items if each.is_like(gear)), None):
        like.rolls_text = like.rolls_text or gear.rolls_text
        like.save(update_fields=["rolls_text"])
        _change_count(holder, like, count)
        return like
    if len(items) >= MAX_GEAR:
        raise Refusal(f"{holder} has {MAX_GEAR} lines of gear, which is the most. Remove one first.")
    return GearItem.objects.create(
        name=gear.name, count=count, note=gear.note, rolls_text=gear.rolls_text, **holder.fields
    )


def _change_count(holder: GearHolder, item: GearItem, by: int) -> None:
    if item.count + by < 0:
        raise Refusal(f"{holder} has {f'only {item.count:,}' if item.count else 'none'} of {item} left.")
    if item.count + by > LARGEST:
        raise Refusal(f"{holder} has {item.count:,} of {item}, and a line holds at most {LARGEST:,}.")
    item.count += by
    item.save(update_fields=["count"])


def _check_rolls(holder: GearHolder, rolls: list[GearRoll]) -> None:
    for roll in rolls:
        try:
            check_formula(holder.owner, roll.formula)
        except Refusal as refusal:
            raise UnreadableRoll(roll, refusal) from None


def _record(
    holder: GearHolder,
    action: StashChange.Action,
    item: GearItem,
    count: int,
    *,
    former_name: str = "",
    is_gone: bool = False,
) -> None:
    """Tell open pages of a change, and log it if it is the stash's."""
    if holder.character:
        holder.character.count_play_change()
    else:
        record_stash_change(holder.seat, action, item, count, former_name=former_name, is_gone=is_gone)
