"""The buttons for the GM's awards on the party and sheet pages."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from campaigns.characters.models import Character
from rules.engine.system import AnySystem


class GMTool(NamedTuple):
    type_name: str
    title: str
    # The recipients of a one-tap award. Empty for a tool that opens a form.
    characters: list[Character]
    idempotency_key: UUID


def gm_tools_for(
    system: AnySystem,
    characters: Sequence[Character],
    *,
    on_sheet: bool,
    is_large: bool = False,
    left_out: Collection[Character] = (),
) -> Iterator[GMTool]:
    """Yield a tool for each of the GM's steps that is meant for any of these characters.

    A large party isn't all loaded, so it gets every tool, and each opens a form that asks whom it is for.
    A one-tap award doesn't go to those who are `left_out`.
    """
    for key, spec in system.rules.award_specs.items():
        step_type = spec.step_type
        if step_type.only_on_sheets and not on_sheet:
            continue
        # A generator, since parsing a sheet is slow and a form needs only one eligible character.
        eligible = (each for each in characters if each.is_active and step_type.is_meant_for(each.sheet))
        is_one_tap = step_type.one_tap and not is_large
        recipients = [each for each in eligible if each not in left_out] if is_one_tap else []
        if is_large or recipients or any(eligible):
            yield GMTool(key, spec.title, recipients, uuid4())
