"""Which of the GM's steps a page offers, and for whom."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from campaigns.characters.models import Character
from rules.engine.system import AnySystem


class GMTool(NamedTuple):
    type_name: str
    title: str
    # Those whom one tap awards. Empty for a tool that opens a form.
    characters: list[Character]
    idempotency_key: UUID


def gm_tools_for(system: AnySystem, characters: Sequence[Character]) -> Iterator[GMTool]:
    """Yield a tool for each of the GM's steps that is meant for any of these characters."""
    for type_name, step_type in system.rules.awards.items():
        meant_for = (each for each in characters if each.is_active and step_type.is_meant_for(each.sheet))
        if not step_type.one_tap and any(meant_for):
            yield GMTool(type_name, step_type.title, [], uuid4())
        elif tapped := list(meant_for):
            yield GMTool(type_name, step_type.title, tapped, uuid4())
