"""Resets, such as a long rest, which set several marks at once, and taking one back."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.play.access import lock_to_play
from campaigns.play.marks import marks_of, save_marks, with_copies
from campaigns.players.models import User
from rules.engine.marks import MarkChange, Stored
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order
from rules.engine.stored_marks import with_stored

NO_SUCH_BUTTON = "The game no longer has that button. Nothing was changed."


class ResetMark(NamedTuple):
    """What a reset did to one mark."""

    key: str
    label: str
    before: Stored
    after: Stored
    shown_before: int
    shown_after: int

    def __str__(self) -> str:
        return f"{self.label} {self.shown_before} → {self.shown_after}"


ResetMarks = Mapping[Character, Sequence[ResetMark]]


@transaction.atomic
def reset_character(*, character: Character, actor: User, name: str) -> list[ResetMark]:
    """Apply a reset, and return the marks whose numbers it changed."""
    return _reset(lock_to_play(character, actor).character, name)


@transaction.atomic
def reset_party(
    *, campaign: Campaign, gm: User, name: str, characters: Collection[Character] | None = None
) -> ResetMarks:
    """Apply a reset to these characters, or to all in play, and return what it changed.

    Shared sheets are left alone.
    """
    campaign = lock_as_gm(campaign.pk, gm)
    if name not in campaign.system.extras.party_resets:
        raise Refusal(NO_SUCH_BUTTON)
    in_play = campaign.characters.individuals().active().select_related("player")
    party = in_dictionary_order(
        in_play if characters is None else in_play.filter(pk__in=[each.pk for each in characters])
    )
    return {character: _reset(character, name) for character in party}


@transaction.atomic
def undo_reset(*, actor: User, changes: ResetMarks) -> dict[Character, list[ResetMark]]:
    """Put back each mark that is still as the reset left it. Return those that have changed since."""
    changed_since: dict[Character, list[ResetMark]] = {}
    for character, reset_marks in changes.items():
        locked = lock_to_play(character, actor).character
        marks, stored = locked.marks, {each.mark.key: each.stored for each in with_copies(marks_of(locked))}
        for each in reset_marks:
            if each.key in stored and stored[each.key] in (each.before, each.after):
                marks = with_stored(marks, each.key, value=each.before)
            else:
                changed_since.setdefault(locked, []).append(each)
        save_marks(locked, marks)
    return changed_since


def _reset(character: Character, name: str) -> list[ResetMark]:
    reset_marks, marks = list(_marks_after(character, name)), character.marks
    for each in reset_marks:
        marks = with_stored(marks, each.key, value=each.after)
    if marks != character.marks:
        save_marks(character, marks)
    return [each for each in reset_marks if each.shown_before != each.shown_after]


def _marks_after(character: Character, name: str) -> Iterator[ResetMark]:
    """Work a reset out from the marks as they are. A copy reads its own number for its track."""
    numbers_after = character.system.extras.resets.get(name)
    if numbers_after is None:
        raise Refusal(NO_SUCH_BUTTON)
    tracks = {each.mark.key: each for each in marks_of(character)}
    shown = {key: each.value for key, each in tracks.items()}
    for key, number in numbers_after(character.sheet, shown).items():
        for each in with_copies([tracks[key]]):
            is_same = each.value == shown[key]
            to = number if is_same else numbers_after(character.sheet, shown | {key: each.value})[key]
            mark, after = each.mark, each.mark.stored_after(each.stored, MarkChange(to=to))
            yield ResetMark(mark.key, mark.label, each.stored, after, each.value, mark.shown(after))
