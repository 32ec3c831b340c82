"""A sheet as a flat list of facts in a player's words, and the changes between two such lists."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.engine.step import AnySheet
from rules.engine.words import json_in_words, label_for_key


class Fact(NamedTuple):
    """Such as ("Talent", "Patron", "2 points"). Level has no group, and an unrated name has no value."""

    group: str
    name: str
    value: str = ""


class DerivedFact(Fact):
    """A fact computed from others, such as an average. A goal's summary leaves it out."""


class CountFact(DerivedFact):
    """A count that is listed only while it isn't 0. It changes from and to 0, and is never new or gone."""


class Change(NamedTuple):
    """`before` is None for a fact that is new, and `after` for one that is gone."""

    group: str
    name: str
    before: str | None
    after: str | None


def changes_between(before: Iterable[Fact], after: Iterable[Fact]) -> list[Change]:
    before, after = list(before), list(after)
    zeros = {(fact.group, fact.name): "0" for fact in (*after, *before) if isinstance(fact, CountFact)}
    old, new = ({(fact.group, fact.name): fact.value for fact in facts} for facts in (before, after))
    old, new = (each | {key: each.get(key, zero) for key, zero in zeros.items()} for each in (old, new))
    return [Change(*key, old.get(key), new.get(key)) for key in new | old if old.get(key) != new.get(key)]


def default_facts(sheet: AnySheet, house: Any) -> Iterator[Fact]:
    """Yield facts made from the sheet's JSON alone, for a game that doesn't define its own."""
    for key, value in sheet.to_full_json(house).items():
        if isinstance(value, dict):
            yield from (Fact(label_for_key(key), name, json_in_words(item)) for name, item in value.items())
        elif isinstance(value, list):
            yield from (Fact(label_for_key(key), json_in_words(item)) for item in value)
        else:
            yield Fact("", label_for_key(key), json_in_words(value))
