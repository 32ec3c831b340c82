"""A write-in: a name that isn't in the library, with its author's line on what it does."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.catalog import ItemKey, item_key

MAX_LINE = 300


class WriteIn(NamedTuple):
    kind: str
    name: str
    description: str

    @property
    def key(self) -> ItemKey:
        return item_key(self.kind, self.name)


def descriptions_by_key(write_ins: Iterable[WriteIn]) -> dict[ItemKey, str]:
    return {each.key: each.description for each in write_ins}
