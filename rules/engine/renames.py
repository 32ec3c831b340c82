"""Applies renames to a name, a field's key, a step or a sheet.

A GM renames part of a game for everyone, or one thing on one character's sheet. Both are a list of renamings,
oldest first, so each function here serves both.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from rules.engine.catalog import Catalog
from rules.engine.forms import field_key
from rules.engine.house_rules import BaseRenaming
from rules.engine.marks import COUNTER_PREFIX
from rules.engine.model import Json
from rules.engine.name_paths import replace_names
from rules.engine.names import find_name
from rules.engine.step import AnyStep

T = TypeVar("T")
StepT = TypeVar("StepT", bound=AnyStep)

Renames = Sequence[BaseRenaming]
# One kind of renaming, such as "balance", or several.
Kinds = str | tuple[str, ...]

MARKS = ("track", "counter")
CLOSE_OUT_ANSWERS = ("balance", "award")


class ItemRenaming(BaseRenaming):
    """A new name for a thing of one of the catalog's kinds, such as a talent, on one character's sheet."""

    kind: str = "stat"
    item_kind: str

    def covers(self, item_kind: str) -> bool:
        return item_kind in ("", self.item_kind)


def taken_back(renames: Renames) -> Renames:
    """Return the renamings that undo these."""
    return [each.replace(old=each.new, new=each.old) for each in reversed(renames)]


def name_after(renames: Renames, kinds: Kinds, name: str) -> str:
    """Return what something of these kinds is called after the renames."""
    for each in _of_kinds(renames, kinds):
        if find_name(name, [each.old]):
            name = each.new
    return name


def former_names(renames: Renames, kinds: Kinds, name: str) -> list[str]:
    """Return the old names that the renames turn into this one."""
    return [each.old for each in renames if find_name(name_after(renames, kinds, each.old), [name])]


def lasting_key(renames: Renames, kinds: Kinds, name: str) -> str:
    """Return a `field_key` for the thing that has this name after the renames. No rename changes it."""
    for number, each in reversed(list(enumerate(_of_kinds(renames, kinds), 1))):
        if find_name(name, [each.new]):
            name = each.old
        elif find_name(name, [each.old]):
            # It took a name that another had given up.
            return f"{field_key(name)}-{number}"
    return field_key(name)


def keys_after(renames: Renames, kinds: Kinds, named: Mapping[str, T]) -> dict[str, T]:
    """Return a map by name with the new names, in the same order. If two would become one, none changes."""
    renamed = {name_after(renames, kinds, name): value for name, value in named.items()}
    return renamed if len(renamed) == len(named) else dict(named)


def key_after(renames: Renames, kinds: Kinds, key: str) -> str:
    """Return the `field_key` that something of these kinds has after the renames."""
    for old, new in _field_keys(renames, kinds):
        if key == old:
            key = new
    return key


def values_after(renames: Renames, kinds: Kinds, values: Mapping[str, T]) -> dict[str, T]:
    """Return a map keyed by `field_key` with its keys renamed. A stale value at a new key is dropped."""
    for old, new in _field_keys(renames, kinds):
        values = {
            new if key == old else key: each for key, each in values.items() if key != new or key == old
        }
    return dict(values)


def item_after(renames: Renames, item: Json) -> Json:
    """Return anything that has a catalog's `kind` and a `name`, such as a write-in, with the new names."""
    covering = [each for each in renames if each.covers(item["kind"])]
    return item | {
        "kind": name_after(renames, "group", item["kind"]),
        "name": name_after(covering, "stat", item["name"]),
    }


def steps_after(renames: Renames, steps: Iterable[StepT]) -> list[StepT]:
    return [
        step.read(step_fields_after(renames, type(step), step.to_json()), step.title) if renames else step
        for step in steps
    ]


def step_fields_after(renames: Renames, step_type: type[AnyStep], fields: Json) -> Json:
    """Return a step's JSON, or part of it, with the new names."""
    for field in step_type.name_fields:
        kind = field.given_kind(fields)
        fields = _at_path([each for each in renames if each.covers(kind)], "stat", fields, field.path)
    for path, kinds in step_type.house_rule_names.items():
        fields = _at_path(renames, kinds, fields, path)
    return fields


def sheet_after(renames: Renames, catalog: Catalog, sheet: Json) -> Json:
    """Return the JSON of a sheet, or of part of one, with new names for the things in the catalog."""
    for kind in catalog.kinds:
        if covering := [each for each in renames if each.covers(kind.key)]:
            sheet = _at_path(covering, "stat", sheet, kind.path)
    return sheet


def _at_path(renames: Renames, kinds: Kinds, document: Json, path: str) -> Any:
    return replace_names(document, path, lambda found: name_after(renames, kinds, found.name))


def _of_kinds(renames: Renames, kinds: Kinds) -> Iterable[BaseRenaming]:
    return (each for each in renames if each.kind in ((kinds,) if isinstance(kinds, str) else kinds))


def _field_keys(renames: Renames, kinds: Kinds) -> Iterable[tuple[str, str]]:
    for each in _of_kinds(renames, kinds):
        prefix = COUNTER_PREFIX if each.kind == "counter" else ""
        yield prefix + field_key(each.old), prefix + field_key(each.new)
