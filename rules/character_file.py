"""The JSON interface: replay a character file, or plan a route to its goal."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from rules.engine import limits
from rules.engine.abbreviations import expand
from rules.engine.history import History
from rules.engine.model import Json, Model
from rules.engine.names import find_name, normalize_name
from rules.engine.numbers import Count
from rules.engine.planning import Impossible
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, AnyStep
from rules.engine.system import AnySystem
from rules.engine.words import join_words
from rules.systems import SYSTEMS

FILE_KEYS = ("system", "house_rules", "start", "entries", "goal")
ENTRY_KEYS = ("steps", "undo", "instead", "house_rules", "changed_house_rules")


def replay(file: object) -> dict[str, Any]:
    """Replay a parsed character file, and return the answer that `python -m rules replay` prints.

    That is `{"sheet"}`, `{"sheet", "refused": {"entry", "message"}}` or `{"error"}`.
    """
    try:
        return _replay_result(CharacterFile(file))
    except Refusal as refusal:
        return {"error": str(refusal)}


def plan(file: object) -> dict[str, Any]:
    """Plan a route from `start` to `goal`, and return the answer that `python -m rules plan` prints.

    That is `{"entries"}`, `{"impossible"}` or `{"error"}`.
    """
    try:
        given = _read_top_level(file)
        system, house, start = _read_start(given)
        planner = system.require_planner()
        route = planner.plan(start, planner.goals.read(start, given.get("goal")), house)
    except Impossible as impossible:
        return {"impossible": str(impossible)}
    except Refusal as refusal:
        return {"error": str(refusal)}
    return {"entries": [[step.to_json() for step in entry.steps] for entry in route.entries]}


class ReplayedEntry(NamedTuple):
    # The entry's JSON as in the file, including its metadata: who, when and why.
    given: Json
    steps: Sequence[AnyStep]
    undo: Sequence[int]
    house: Any
    before: AnySheet
    after: AnySheet
    # Describes the steps that an undo applied instead of the undone entry's.
    replacement_lines: Sequence[str] = ()


class CharacterFile:
    """A parsed file that is within the size limits, and has a valid starting sheet and house rules."""

    def __init__(self, file: object) -> None:
        self.given = _read_top_level(file)
        self.system, self.house, self.start = _read_start(self.given)
        self._entries = read_entries(self.given)
        self._steps_applied = limits.check_history(map(_steps_and_undo, self._entries))
        self._check_sheet(self.start, "The starting sheet")
        self._house_rules = list(self._house_rules_by_entry())

    def replay(self) -> Iterator[ReplayedEntry]:
        """Apply and yield each entry in turn. Raise Refusal at the first that doesn't apply."""
        history: History[Any, Any] = History(self.start)
        for index, (entry, house) in enumerate(zip(self._entries, self._house_rules, strict=True)):
            if entry is None:
                raise Refusal("An entry must be a list of steps, or an object with steps or undo.")
            before, undo = history.sheet.fitted_to(house), _read_undo(entry)
            steps = self.system.read_steps(_written_steps(entry))
            if "undo" in entry:
                history.undo(undo, house, steps)
            else:
                history.append(steps, house)
            self._check_sheet(history.sheet, f"The sheet after entry {index}")
            replacement_lines = history.latest_lines() if undo else ()
            yield ReplayedEntry(entry, steps, undo, house, before, history.sheet, replacement_lines)

    def _check_sheet(self, sheet: AnySheet, subject: str) -> None:
        limits.check_steps_applied(self._steps_applied, limits.check_sheet(sheet, subject))

    def _house_rules_by_entry(self) -> Iterator[object]:
        house = self.house
        for index, entry in enumerate(self._entries):
            if entry and "house_rules" in entry:
                house = self.system.rules.house_rules.read(
                    entry["house_rules"], f"Entry {index}'s house rules can't be used"
                )
            yield house


def read_entries(file: Json) -> list[Json | None]:
    """Return the entries as objects, with abbreviated house rules expanded. Raise TooLarge past a limit."""
    given = file.get("entries", [])
    if not isinstance(given, list):
        raise Refusal("entries must be a list.")
    limits.require_at_most(limits.MAX_ENTRIES, len(given), "The file", "entries")
    entries = [_as_object(entry) for entry in given]
    limits.check_history(map(_steps_and_undo, entries))
    in_force, count, length = file.get("house_rules", {}), 0, 0
    for index, entry in enumerate(entries):
        if entry and "changed_house_rules" in entry:
            entry["house_rules"] = _whole_house_rules(entry, index, in_force)
        if entry and "house_rules" in entry:
            in_force = entry["house_rules"]
            count += 1
            length += len(json.dumps(in_force, separators=(",", ":"), ensure_ascii=False, default=str))
            limits.check_house_rules(count, length)
    return entries


def _whole_house_rules(entry: Json, index: int, in_force: object) -> object:
    if "house_rules" in entry:
        raise Refusal(f"Entry {index} can have house_rules or changed_house_rules, but not both.")
    try:
        return expand(entry["changed_house_rules"], in_force)
    except Refusal as refusal:
        raise Refusal(f"Entry {index}'s house rules can't be used: {refusal}") from None


def normalize_keys(given: Json, keys: Collection[str]) -> Json:
    """Return `given` with `keys` spelled our way, so that "Entries" isn't ignored as an unknown key."""
    result: Json = {}
    for key, value in given.items():
        normalized = normalize_name(str(key)).replace(" ", "_").replace("-", "_")
        if normalized in keys and normalized in result:
            raise Refusal(f"The key {normalized!r} is there twice in one object.")
        result[normalized if normalized in keys else key] = value
    return result


def _replay_result(file: CharacterFile) -> Json:
    sheet, house, applied = file.start, file.house, 0
    try:
        for entry in file.replay():
            sheet, house, applied = entry.after, entry.house, applied + 1
    except limits.TooLarge:
        raise
    except Refusal as refusal:
        return {"sheet": sheet.to_full_json(house), "refused": {"entry": applied, "message": str(refusal)}}
    return {"sheet": sheet.to_full_json(house)}


def _read_top_level(file: object) -> Json:
    if not isinstance(file, dict):
        raise Refusal("A character file must be a JSON object.")
    limits.check_depth(file)
    return normalize_keys(file, FILE_KEYS)


def _read_start(file: Json) -> tuple[AnySystem, Any, AnySheet]:
    system = _read_system(file.get("system"))
    house = system.read_house_rules(file.get("house_rules", {}))
    return system, house, system.rules.sheet.read_start(file.get("start", {}), house)


def _read_system(name: object) -> AnySystem:
    slug = find_name(name, SYSTEMS) if isinstance(name, str) else None
    if slug is None:
        given = "is missing" if name is None else f"{name!r} is unknown"
        raise Refusal(f"The system {given}; it must be {join_words(SYSTEMS, 'or')}.")
    return SYSTEMS[slug]


def _as_object(entry: object) -> Json | None:
    """Return the entry as an object, or None if it is malformed. Replay refuses it on reaching it."""
    if isinstance(entry, list):
        return {"steps": entry}
    if not isinstance(entry, dict) or "step" in normalize_keys(entry, ["step"]):
        return None
    return normalize_keys(entry, ENTRY_KEYS)


def _written_steps(entry: Json) -> object:
    """Return an entry's steps or, for an undo, those that take the undone entry's place."""
    return entry.get("instead" if "undo" in entry else "steps", [])


def _steps_and_undo(entry: Json | None) -> tuple[Sequence[object], Sequence[int]]:
    steps = entry and _written_steps(entry)
    try:
        return steps if isinstance(steps, list) else (), _read_undo(entry or {})
    except Refusal:
        return (), ()


def _read_undo(entry: Json) -> Sequence[int]:
    if "undo" not in entry:
        return ()
    if entry.get("steps"):
        raise Refusal("An entry can have steps or an undo, but not both.")
    return _Undo.read({"undo": entry["undo"]}, "The undo can't be read").undo


class _Undo(Model):
    undo: tuple[Count, ...]
