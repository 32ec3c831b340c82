"""A write-in: a name that isn't in the library, with its author's line on what it does."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.spelling import match_key

MAX_LINE = 300


class WriteIn(NamedTuple):
    kind: str
    name: str
    description: str

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, match_key(self.name)


def descriptions_by_key(write_ins: Iterable[WriteIn]) -> dict[tuple[str, str], str]:
    return {each.key: each.description for each in write_ins}
