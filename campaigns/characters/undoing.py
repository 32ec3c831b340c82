"""Computing the result of an undo, and who may make one. `ledger` records it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django.db.models import Q
from django.utils import timezone

from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.history import History
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, AnyStep
from rules.engine.step_lines import describe_steps

# The most entries to load at once when undoing for a whole party.
ENTRIES_IN_MEMORY = 10_000
REPLAYED_FIELDS = ("character", "number", "steps", "undo", "sheet_json", "summary", "house_rules")
SELF_UNDO_TIME = timedelta(minutes=10)
SELF_UNDO_RULE = (
    "You can take back your own latest entry for ten minutes, if it needed no approval and no dice, "
    "and nothing has been rolled or drawn since."
)


def is_self_undoable(entry: Entry, character: Character, user: User) -> bool:
    """Return whether a player may undo this entry without a GM."""
    return entry.author_id == user.pk and _is_still_undoable(entry, character)


def _is_still_undoable(entry: Entry, character: Character) -> bool:
    """Return whether its author may undo this entry without a GM."""
    return (
        character.is_played_by(entry.author_id)
        and entry.number == character.entry_count - 1
        and entry.number >= character.entry_count_at_last_roll
        and entry.can_be_undone
        and not (entry.approver_id or entry.dice or entry.by_gm)
        and timezone.now() - entry.created_at <= SELF_UNDO_TIME
    )


def end_self_undo(character: Character) -> None:
    """Stop the player from undoing the latest entry, as they have now rolled. Lock the campaign first."""
    if character.entry_count_at_last_roll == character.entry_count:
        return
    latest = character.entries.defer("sheet_json").latest("number")
    if _is_still_undoable(latest, character):
        # Refresh the player's open sheet, which still shows the undo button.
        character.count_play_change()
    character.entry_count_at_last_roll = character.entry_count
    character.save(update_fields=["entry_count_at_last_roll"])


def replay(character: Character, entries: Sequence[Entry]) -> History[Any, Any]:
    """Begin at the first entry's stored sheet, and apply the others to it."""
    first, *later = entries
    history: History[Any, Any] = History(character.load(first.sheet_json), first.number + 1)
    for _ in replay_stepwise(character, history, later):
        pass
    return history


def replay_stepwise(
    character: Character, history: History[Any, Any], entries: Sequence[Entry]
) -> Iterator[AnySheet]:
    """Add each entry to the history, and yield the sheet after it."""
    system = character.system
    versions = {entry.house_rules_id: entry.house_rules for entry in entries}
    houses = {pk: character.house_rules_in(version) for pk, version in versions.items()}
    for entry in entries:
        steps, house = system.read_steps(entry.steps), houses[entry.house_rules_id]
        if entry.undo:
            history.undo(entry.undo, house, steps)
        else:
            history.append(steps, house)
        yield history.sheet


def entries_to_replay(undos: Mapping[Character, Collection[int]]) -> dict[int, list[Entry]]:
    """Return the entries to replay for each undo, by character id.

    Each list starts one entry before the earliest to be undone. It leaves out entries made since the
    character was loaded.
    """
    found: dict[int, list[Entry]] = {character.pk: [] for character in undos}
    condition = Q(pk__in=[])
    for character, numbers in undos.items():
        first = min(*numbers, character.entry_count) - 1
        condition |= Q(character=character, number__gte=first, number__lt=character.entry_count)
    # Prefetch the house rules rather than joining, so that a large game is read once, not for each entry.
    rows = Entry.objects.filter(condition).only(*REPLAYED_FIELDS).prefetch_related("house_rules")
    for entry in sorted(rows, key=attrgetter("number")):
        found[entry.character_id].append(entry)
    for character in undos:
        entries = found[character.pk]
        # An undo among them may reach further back, and must be replayed with what it undid.
        undone = [number for entry in entries[1:] for number in entry.undo]
        if undone and min(undone) <= entries[0].number:
            found |= entries_to_replay({character: undone})
    return found


def entries_to_replay_in_turn(
    undos: Mapping[Character, Collection[int]],
) -> Iterator[tuple[Character, list[Entry]]]:
    """Yield each character with its `entries_to_replay`, loading a few characters' entries at a time."""
    party = list(undos)
    longest = max([1, *(each.entry_count - min(undos[each]) for each in party)])
    at_once = max(1, ENTRIES_IN_MEMORY // longest)
    for start in range(0, len(party), at_once):
        some = {each: undos[each] for each in party[start : start + at_once]}
        entries = entries_to_replay(some)
        yield from ((each, entries[each.pk]) for each in some)


def try_undo(
    character: Character, entries: Sequence[Entry], numbers: Collection[int], instead: Sequence[AnyStep] = ()
) -> History[Any, Any]:
    """Return the history with the numbered entries undone. Nothing is saved.

    The steps `instead` take the place of the earliest.
    """
    if 0 in numbers:
        raise Refusal("The starting sheet can't be undone. Correct the sheet, or retire the character.")
    try:
        history = replay(character, entries)
    except Refusal:
        history = None
    house = character.ruleset.house
    if history is None or history.sheet.fitted_to(house) != character.sheet:
        raise Refusal(
            f"{character}'s history no longer gives this sheet under today's rules, so an undo could change "
            "more than it says. Correct the sheet instead."
        )
    history.undo(numbers, house, instead, is_new=True)
    return history


def undo_lines(
    entry_at: Callable[[int], Entry], numbers: Collection[int], replacement_lines: Sequence[str]
) -> list[str]:
    """Return an undo's lines. `replacement_lines` describes its own steps, if any.

    They are passive, since they follow the character's name and an undo is often a GM's doing.
    """
    lines = [f"The awards were mended: {'; '.join(replacement_lines)}"] if replacement_lines else []
    return lines + [
        f"Had this undone: {each}" for each in _quote_undone(entry_at, numbers, is_mend=bool(lines))
    ]


def undo_preview_lines(
    entries: Sequence[Entry], numbers: Collection[int], instead: Sequence[AnyStep], house: object
) -> list[str]:
    """Return an undo's lines in the imperative, for its preview."""
    lines = [f"Instead: {'; '.join(describe_steps(instead, house))}"] if instead else []
    undone = _quote_undone(by_number(entries), numbers, is_mend=bool(instead))
    return lines + [f"Undo {each}" for each in undone]


def _quote_undone(entry_at: Callable[[int], Entry], numbers: Collection[int], *, is_mend: bool) -> list[str]:
    """Return each undone entry's summary in quotes, leaving out the awards that a mend replaces."""
    undone = [entry_at(number) for number in sorted(set(numbers))]
    if is_mend:
        undone.remove(min(undone, key=lambda entry: _place_of(entry, entry_at)))
    return [f"“{'; '.join(entry.summary['lines'])}”" for entry in undone]


def by_number(entries: Sequence[Entry]) -> Callable[[int], Entry]:
    return {entry.number: entry for entry in entries}.__getitem__


def _place_of(entry: Entry, entry_at: Callable[[int], Entry]) -> int:
    """Return the position at which this entry's steps replay: its own number, or that of what it replaced."""
    earliest, waiting = entry.number, list(entry.undo)
    while waiting:
        earliest = min(earliest, number := waiting.pop())
        waiting += entry_at(number).undo
    return earliest
