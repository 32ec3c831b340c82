"""A goal: a partial sheet, in which each number is a minimum and each name must be present."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from rules.engine.model import Json
from rules.engine.names import find_name, normalize_name
from rules.engine.refusals import Malformed, Path, Problem, Refusal
from rules.engine.sheet import S
from rules.engine.words import humanize_key


def same_name(path: Path, have: str, want: str) -> bool:
    return normalize_name(have) == normalize_name(want)


@dataclass(frozen=True)
class Goal(Generic[S]):
    # The starting sheet, raised to meet the goal. A balance here is the minimum to have left, by default 0.
    wanted: S
    # The top-level keys that the goal gives, and the raw values of those that are derived.
    keys: frozenset[str]
    derived: Json
    # If the goal leaves out what only dice can give, this is `wanted` with those scores too.
    hoped: S | None = None


@dataclass(frozen=True, kw_only=True)
class GoalRules:
    # Adds to a goal's raw JSON what a goal may omit but a sheet can't, such as a new skill's attribute.
    complete: Callable[[Any, Json], Json] = lambda start, goal: goal
    # Takes a path, the sheet's text and the goal's, and returns whether the first satisfies the second.
    covers: Callable[[Path, str, str], bool] = same_name
    # Top-level keys that must be exactly as wanted.
    exact: tuple[str, ...] = ()

    def read(self, start: S, data: object) -> Goal[S]:
        if not isinstance(data, dict):
            raise Refusal("The goal must be an object: part of a sheet.")
        derived = {key: value for key, value in data.items() if key in start.DERIVED}
        given = self.complete(start, {key: value for key, value in data.items() if key not in derived})
        base = start.with_empty_balances().to_json()
        merged = {
            key: value if key in self.exact else _merge(base.get(key), value) for key, value in given.items()
        }
        asked = start.read(base | merged, "The goal isn't well-formed").to_json()
        _check_duplicate_names(given, ())
        raised = {
            key: asked[key] if key in self.exact else self._max_of((key,), base[key], asked[key])
            for key in given
        }
        return Goal(start.from_json(base | raised), frozenset(data), derived)

    def between(self, sheet: S, edited: S) -> Json:
        """Return the goal that asks for only the differences between `sheet` and `edited`."""
        have, want = sheet.to_json(), edited.to_json()
        changed = [key for key in want if want[key] != have[key]]
        if not changed:
            raise Refusal("This is the sheet as it is. Raise or add something to aim for.")
        for key in changed:
            if key not in self.exact and not self.meets((key,), want[key], have[key]):
                raise Refusal(
                    "A goal can only raise and add, and this one lowers or removes something "
                    f"in {humanize_key(key)}."
                )
        return {key: want[key] if key in self.exact else _additions(have[key], want[key]) for key in changed}

    def unmet(self, goal: Goal[S], sheet: S) -> list[str]:
        """Return the keys in which the sheet falls short of the goal. Derived keys aren't checked."""
        have, want = sheet.to_json(), goal.wanted.to_json()
        asked = (key for key in want if key in goal.keys)
        return [key for key in asked if not self.meets((key,), have[key], want[key])]

    def meets(self, path: Path, have: Any, want: Any) -> bool:
        if path[0] in self.exact:
            return bool(have == want)
        if isinstance(want, dict):
            names = {normalize_name(name): name for name in have}
            return all(
                normalize_name(name) in names
                and self.meets((*path, name), have[names[normalize_name(name)]], value)
                for name, value in want.items()
            )
        if isinstance(want, list):
            return not Counter(map(normalize_name, want)) - Counter(map(normalize_name, have))
        if want is None or have is None:
            return want is None
        if isinstance(want, str):
            return self.covers(path, have, want)
        return bool(have == want if isinstance(want, bool) else have >= want)

    def _max_of(self, path: Path, have: Any, want: Any) -> Any:
        if isinstance(want, dict) and isinstance(have, dict):
            return {
                name: self._max_of((*path, name), have[name], value) if name in have else value
                for name, value in want.items()
            }
        return have if self.meets(path, have, want) else want


def _merge(have: Any, given: Any) -> Any:
    """Return `given` merged into `have`, keeping the spelling that `have` uses for each name."""
    if isinstance(have, dict) and isinstance(given, dict):
        names = {normalize_name(name): name for name in have}
        normalized = {names.get(normalize_name(name), name): value for name, value in given.items()}
        return have | {name: _merge(have.get(name), value) for name, value in normalized.items()}
    if isinstance(have, list) and isinstance(given, list):
        return [*have, *(name for name in given if not (isinstance(name, str) and find_name(name, have)))]
    return given


def _additions(have: Any, want: Any) -> Any:
    if isinstance(have, dict) and isinstance(want, dict):
        return {
            name: _additions(have.get(name), value) for name, value in want.items() if have.get(name) != value
        }
    if isinstance(have, list) and isinstance(want, list):
        return [name for name in want if name not in have]
    return want


def _check_duplicate_names(given: Any, path: Path) -> None:
    """Raise Malformed if a name appears twice. Merging the goal into a sheet would hide that."""
    if isinstance(given, dict):
        for name, times in Counter(map(normalize_name, given)).items():
            if times > 1:
                raise Malformed("The goal isn't well-formed", [Problem((*path, name), "is there twice")])
        for name, value in given.items():
            _check_duplicate_names(value, (*path, name))
