"""Which of the GM's steps a page offers, and for whom."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from campaigns.characters.models import Character
from rules.engine.step import AnyStep
from rules.engine.system import AnySystem


class Tool(NamedTuple):
    key: str
    title: str
    one_tap: bool
    characters: list[Character]
    once: UUID


def _suited(kind: type[AnyStep], characters: Sequence[Character]) -> list[Character]:
    return [each for each in characters if each.is_active and kind.is_meant_for(each.sheet)]


def tools_for(system: AnySystem, characters: Sequence[Character]) -> list[Tool]:
    tools = (
        Tool(key, kind.title, kind.one_tap, _suited(kind, characters), uuid4())
        for key, kind in system.rules.awards.items()
    )
    return [tool for tool in tools if tool.characters]
