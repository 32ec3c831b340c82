"""Visiting every name and formula in a definition's JSON, as the types of its keys declare them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin

from rules.engine.model import Json
from rules.engine.refusals import Path
from rules.games.custom.constructs.keys import Contains, GameFormula, Table
from rules.games.custom.definition import Definition


@dataclass(slots=True)
class Place:
    path: Path
    contains: Contains
    # The words that a formula here can use.
    words: tuple[str, ...]

    def at(self, step: str | int) -> "Place":
        return Place((*self.path, step), self.contains, self.words)


class _Key(NamedTuple):
    contains: Contains
    is_map: bool
    # The type of its value, or of each item in it: a table, GameFormula, or None for a name.
    item: Any


class Walk:
    """A subclass says what becomes of each name and each formula. The JSON may have mistakes."""

    def name(self, name: str, place: Place) -> str:
        return name

    def formula(self, source: object, place: Place) -> object:
        return source

    def rewrite(self, definition: Json) -> Json:
        """Return a copy of the definition with what `name` and `formula` give, in the same short forms."""
        return self._table(Definition, definition, Place((), Contains(), ()))

    def _table(self, table: type[Table], given: Json, outer: Place) -> Json:
        keys, copy = _keys_of(table), dict(given)
        for name in (name for name in given if name in keys):
            contains = keys[name].contains
            place = Place(
                (*outer.path, name), contains, outer.words if contains.words is None else contains.words
            )
            copy[name] = self._value(keys[name], given[name], place)
        return copy

    def _value(self, key: _Key, value: Any, place: Place) -> Any:
        if key.is_map and isinstance(value, dict):
            names, items = [], []
            for name, each in value.items():
                names.append(self.name(name, within := place.at(name)))
                items.append(self._item(key.item, each, within))
            # If two names would become one, they all stay as they are.
            return dict(zip(names if len(set(names)) == len(names) else value, items, strict=True))
        if isinstance(value, list):
            # In place of a map, a list has only its names.
            item = None if key.is_map else key.item
            return [self._item(item, each, place.at(index)) for index, each in enumerate(value)]
        return self._item(key.item, value, place)

    def _item(self, item: Any, value: Any, place: Place) -> Any:
        if item is None:
            return self.name(value, place)
        if item is GameFormula:
            return self.formula(value, place)
        if isinstance(value, dict):
            return self._table(item, value, place)
        short = _keys_of(item)[item.short_key]
        return self._item(short.item, value, Place(place.path, short.contains, place.words))


@cache
def _keys_of(table: type[Table]) -> dict[str, _Key]:
    """Return the keys of a table that can hold a name or a formula."""
    keys = {}
    for name, field in table.model_fields.items():
        contains = next((each for each in field.metadata if isinstance(each, Contains)), Contains())
        types = list(_types_in(field.annotation))
        item = next((each for each in types if issubclass(each, Table | GameFormula)), None)
        if item or contains.defines or contains.refers_to:
            keys[field.alias or name] = _Key(contains, dict in types, item)
    return keys


def _types_in(hint: object) -> Iterator[type]:
    if isinstance(origin := get_origin(hint) or hint, type):
        yield origin
    for each in get_args(hint):
        yield from _types_in(each)
