"""A character file's size limits. Each is far above real use, and together they bound a replay's time."""

import math
import re
from collections.abc import Iterable, Sequence

from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 10 * MEGABYTE
# For JSON Lines, which holds many files.
MAX_INPUT_BYTES = 200 * MEGABYTE
MAX_DEPTH = 32
MAX_BRACKETS = 500_000
MAX_ENTRIES = 10_000
MAX_STEPS_IN_AN_ENTRY = 2000
MAX_STEPS = 50_000
MAX_REAPPLIED_STEPS = 100_000
# A correction reads the whole sheet again, so in those two totals it counts as this many steps.
CORRECTION_WEIGHT = 25
MAX_SHEET_ITEMS = 1000
MAX_SHEET_BYTES = 50_000
MAX_RULE_CHANGES = 2000
# The total size of every version of the house rules in a file, once abbreviations are expanded.
MAX_HOUSE_RULES_BYTES = 30 * MEGABYTE
# An import stores each entry with its sheet, so a small file could otherwise fill the database.
MAX_STORED_BYTES = 30 * MEGABYTE

JSON_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
TOO_DEEP = "This JSON is nested too deeply: {limit} levels is the most."


class TooLarge(Refusal):
    """A limit is exceeded. This rejects the whole file, not only the entry where it was found."""


class FileTooLarge(TooLarge):
    """A file has too many bytes."""


def require_at_most(limit: int, found: int, subject: str, things: str) -> None:
    if found > limit:
        raise TooLarge(f"{subject} has {found:,} {things}, and {limit:,} is the most.")


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise FileTooLarge(f"The file is larger than {limit // MEGABYTE} MB, which is the most.")


def check_brackets(text: str) -> None:
    """Raise TooLarge if the JSON opens too many lists and objects. Brackets in its strings don't count."""
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        bare = JSON_STRING.sub("", text)
        require_at_most(MAX_BRACKETS, bare.count("[") + bare.count("{"), "The file", "opening brackets")


def check_house_rules(changes: int, length: int) -> None:
    require_at_most(MAX_RULE_CHANGES, changes, "The file", "changes of house rules or more")
    require_at_most(MAX_HOUSE_RULES_BYTES, length, "Written out whole, the file", "characters of house rules")


def check_stored_sheets(length: int) -> None:
    require_at_most(MAX_STORED_BYTES, length, "With a sheet for each entry, this history", "characters")


def check_depth(document: object, limit: int = MAX_DEPTH) -> None:
    level = [document]
    for _ in range(limit):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise TooLarge(TOO_DEEP.format(limit=limit))


def check_sheet(sheet: AnySheet, subject: str) -> int:
    """Raise TooLarge if the sheet is too big. Steps take longer on a bigger sheet, which slows a replay.

    Return what each step on it counts as, which is 1 unless it uses its game's extra room.
    """
    lengths = {key: len(value) for key, value in sheet if isinstance(value, dict | tuple)}
    for key, length in lengths.items():
        require_at_most(MAX_SHEET_ITEMS + sheet.EXTRA_ITEMS.get(key, 0), length, subject, f"items in {key}")
    characters = len(sheet.model_dump_json())
    require_at_most(MAX_SHEET_BYTES + sheet.EXTRA_CHARACTERS, characters, subject, "characters as JSON")
    return math.ceil(max(characters / MAX_SHEET_BYTES, max(lengths.values(), default=0) / MAX_SHEET_ITEMS))


def check_steps_applied(steps: int, weight: int) -> None:
    """Raise TooLarge if `check_history`'s steps are too many for a sheet of `check_sheet`'s weight."""
    things = "steps to apply, some perhaps again, to a very large sheet"
    require_at_most((MAX_STEPS + MAX_REAPPLIED_STEPS) // weight, steps, "The file", things)


def check_history(entries: Iterable[tuple[Sequence[object], Sequence[int]]]) -> int:
    """Return how many steps a replay applies, by each entry's raw steps and undos, or raise TooLarge."""
    active: list[tuple[int, int]] = []
    # Maps the index of an undo that has steps to the index of the entry that those steps replace.
    places: dict[int, int] = {}
    total = reapplied = 0
    for index, (steps, undo) in enumerate(entries):
        require_at_most(MAX_STEPS_IN_AN_ENTRY, len(steps), f"Entry {index}", "steps")
        weight = sum(map(_weight, steps))
        total += weight
        if not undo:
            active.append((index, max(weight, 1)))
            continue
        undone = {places.get(each, each) for each in undo}
        first, later = min(undone), []
        while active and active[-1][0] >= first:
            later.append(active.pop())
        to_reapply = [entry for entry in reversed(later) if entry[0] not in undone]
        if steps:
            places[index] = first
            to_reapply.insert(0, (first, weight))
        active += to_reapply
        reapplied += sum(work for _, work in to_reapply)
        require_at_most(
            MAX_REAPPLIED_STEPS, reapplied, f"By entry {index} the file", "steps to apply again after undos"
        )
    require_at_most(MAX_STEPS, total, "The file", f"steps, counting a correction as {CORRECTION_WEIGHT}")
    return total + reapplied


def _weight(step: object) -> int:
    return CORRECTION_WEIGHT if isinstance(step, dict) and step.get("step") == "correct" else 1
