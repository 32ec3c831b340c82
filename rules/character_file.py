"""The engine in JSON: replaying a character file, and planning a route to a goal."""

from typing import Any, cast

from rules.engine.history import History
from rules.engine.model import Json, Model
from rules.engine.names import find
from rules.engine.numbers import Count
from rules.engine.planning import Impossible
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet
from rules.engine.system import AnySystem
from rules.engine.words import listing
from rules.systems import SYSTEMS


def replay(file: object) -> dict[str, Any]:
    """Replay a parsed character file, and return the answer that `python -m rules replay` prints.

    That is `{"sheet"}`, `{"sheet", "refused": {"entry", "message"}}` or `{"error"}`.
    """
    try:
        return _replay(file)
    except Refusal as unusable:
        return {"error": str(unusable)}


def plan(file: object) -> dict[str, Any]:
    """Plan a route from `start` to `goal`, and return the answer that `python -m rules plan` prints.

    That is `{"entries"}`, `{"impossible"}` or `{"error"}`.
    """
    try:
        system, house, start = _read_start(file)
        if system.planner is None:
            raise Refusal(f"{system.title} has no planner.")
        goal = system.planner.goals.read(start, cast(Json, file).get("goal"))
        route = system.planner.plan(start, goal, house)
    except Impossible as impossible:
        return {"impossible": str(impossible)}
    except Refusal as unusable:
        return {"error": str(unusable)}
    return {"entries": [[step.to_json() for step in leg.steps] for leg in route.legs]}


def _read_start(file: object) -> tuple[AnySystem, Any, AnySheet]:
    if not isinstance(file, dict):
        raise Refusal("A character file must be a JSON object.")
    system = _read_system(file.get("system"))
    return (
        system,
        system.read_house_rules(file.get("house_rules", {})),
        system.sheet.from_json(file.get("start", {})),
    )


def _replay(file: object) -> Json:
    system, house, start = _read_start(file)
    history: History[Any, Any] = History(start)
    entries = cast(Json, file).get("entries", [])
    if not isinstance(entries, list):
        raise Refusal("entries must be a list.")
    houses = _house_rules_by_entry(system, house, entries)

    for index, entry in enumerate(entries):
        try:
            _add(history, system, entry, houses[index])
        except Refusal as refusal:
            return {
                "sheet": history.sheet.printed(house),
                "refused": {"entry": index, "message": str(refusal)},
            }
        house = houses[index]
    return {"sheet": history.sheet.printed(house)}


def _read_system(name: object) -> AnySystem:
    key = find(name, SYSTEMS) if isinstance(name, str) else None
    if key is None:
        given = "is missing" if name is None else f"{name!r} is unknown"
        raise Refusal(f"The system {given}; it must be {listing(SYSTEMS, 'or')}.")
    return SYSTEMS[key]


def _house_rules_by_entry(system: AnySystem, house: object, entries: list[object]) -> list[object]:
    houses = []
    for index, entry in enumerate(entries):
        if isinstance(entry, dict) and "house_rules" in entry:
            house = system.house_rules.read(
                entry["house_rules"], f"Entry {index}'s house rules can't be used"
            )
        houses.append(house)
    return houses


def _add(history: History[Any, Any], system: AnySystem, entry: object, house: object) -> None:
    if isinstance(entry, list):
        history.append(system.read_steps(entry), house)
    elif not isinstance(entry, dict) or "step" in entry:
        raise Refusal("An entry must be a list of steps, or an object with steps or undo.")
    elif "undo" not in entry:
        history.append(system.read_steps(entry.get("steps", [])), house)
    elif entry.get("steps"):
        raise Refusal("An entry can have steps or an undo, but not both.")
    else:
        history.undo(_Undo.read({"undo": entry["undo"]}, "The undo can't be read").undo)


class _Undo(Model):
    undo: tuple[Count, ...]
