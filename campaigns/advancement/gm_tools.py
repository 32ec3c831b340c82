"""Which of the GM's steps a page offers, and for whom."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from campaigns.characters.models import Character
from rules.engine.step import AnyStep
from rules.engine.system import AnySystem


class GMTool(NamedTuple):
    type_name: str
    title: str
    one_tap: bool
    characters: list[Character]
    idempotency_key: UUID


def _suited(step_type: type[AnyStep], characters: Sequence[Character]) -> list[Character]:
    return [each for each in characters if each.is_active and step_type.is_meant_for(each.sheet)]


def gm_tools_for(system: AnySystem, characters: Sequence[Character]) -> list[GMTool]:
    tools = (
        GMTool(type_name, step_type.title, step_type.one_tap, _suited(step_type, characters), uuid4())
        for type_name, step_type in system.rules.awards.items()
    )
    return [tool for tool in tools if tool.characters]
