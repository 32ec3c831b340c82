"""What an undo would leave, and who may make one. The ledger records it."""

from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.history import History
from rules.engine.refusals import Refusal
from rules.engine.ruleset import AnyRuleset, EntrySummary
from rules.engine.step import AnySheet

SELF_UNDO_TIME = timedelta(minutes=10)
SELF_UNDO_RULE = (
    "You can take back your own latest entry for ten minutes, if it needed no approval and no dice."
)


def is_self_undoable(entry: Entry, character: Character, user: User) -> bool:
    """Whether a player may take this entry back without a GM."""
    return (
        entry.author_id == user.pk == character.player_id
        and entry.number == character.entry_count - 1
        and entry.can_be_undone
        and not (entry.approver_id or entry.dice or entry.by_gm)
        and timezone.now() - entry.created_at <= SELF_UNDO_TIME
    )


def replay(character: Character, entries: Sequence[Entry]) -> History[Any, Any]:
    *_, history = replay_stepwise(character, entries)
    return history


def replay_stepwise(character: Character, entries: Sequence[Entry]) -> Iterator[History[Any, Any]]:
    """One history, given again after each entry is added to it."""
    system = character.campaign.system
    versions = {entry.house_rules_id: entry.house_rules for entry in entries}
    houses = {pk: system.read_house_rules(version.values) for pk, version in versions.items()}
    history: History[Any, Any] = History(character.load(character.start_json))
    for entry in entries:
        if entry.undo:
            history.undo(entry.undo)
        else:
            history.append(system.read_steps(entry.steps), houses[entry.house_rules_id])
        yield history


def load_ledgers(characters: Collection[Character]) -> dict[int, list[Entry]]:
    """Each character's entries in order, with all that a replay needs, by the character's id."""
    entries = Entry.objects.filter(character__in=characters).select_related("house_rules").defer("sheet_json")
    found: dict[int, list[Entry]] = {character.pk: [] for character in characters}
    for entry in entries.order_by("character", "number"):
        found[entry.character_id].append(entry)
    return found


def try_undo(
    character: Character, entries: Sequence[Entry], numbers: Collection[int]
) -> tuple[AnySheet, EntrySummary]:
    """The sheet without the entries numbered, and the undo in plain words."""
    if 0 in numbers:
        raise Refusal("The starting sheet can't be undone. Correct the sheet, or retire the character.")
    try:
        history = replay(character, entries)
    except Refusal:
        history = None
    if history is None or history.sheet != character.sheet:
        raise Refusal(
            f"{character}'s history no longer gives this sheet under today's rules, so an undo could change "
            "more than it says. Correct the sheet instead."
        )
    history.undo(numbers)
    undone = [entries[number] for number in sorted(set(numbers))]
    return history.sheet, summarize_undo(character.campaign.ruleset, character.sheet, undone, history.sheet)


def summarize_undo(
    ruleset: AnyRuleset, before: AnySheet, undone: Sequence[Entry], after: AnySheet
) -> EntrySummary:
    lines = [f"Undo: {'; '.join(entry.summary['lines'])}" for entry in undone]
    return EntrySummary(lines=lines, changes=ruleset.changes(before, after), price="")
