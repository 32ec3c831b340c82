"""The keys of a game's definition, as a file has them. What its names and formulas mean is checked later."""

from typing import Annotated

from pydantic import ValidationInfo, field_validator

from rules.engine.house_rules import BaseRenaming
from rules.engine.names import Name, Names, OneOf, find_name
from rules.engine.refusals import InvalidValue
from rules.games.custom.constructs import KINDS
from rules.games.custom.constructs.about import AboutKeys
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.balance import MAX_BALANCES, Balance
from rules.games.custom.constructs.card import CardItems
from rules.games.custom.constructs.check import Check
from rules.games.custom.constructs.choice import MAX_CHOICES, Choice
from rules.games.custom.constructs.derived import MAX_DERIVED, Derived
from rules.games.custom.constructs.group import MAX_GROUPS, Group
from rules.games.custom.constructs.keys import ByName, Contains, Table, at_most
from rules.games.custom.constructs.option import Option
from rules.games.custom.constructs.reset import Reset
from rules.games.custom.constructs.roll import MAX_ROLLS, Roll
from rules.games.custom.constructs.section import Section
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.constructs.stage import MAX_STAGES, Stage
from rules.games.custom.constructs.text import Text
from rules.games.custom.constructs.track import MAX_TRACKS, Track

MAX_RENAMES = 500


class Renaming(Table, BaseRenaming):
    """Something that the game once called `old`."""

    kind: Annotated[str, OneOf(*KINDS)]
    old: Name
    new: Name


class Definition(AboutKeys):
    """Each construct has a key here. A game is stored with its keys in this order."""

    texts: Annotated[Names, at_most(), Contains(defines=Text.kind)] = ()
    points: Annotated[dict[str, Balance], ByName, at_most(MAX_BALANCES), Contains(defines=Balance.kind)] = {}
    groups: Annotated[dict[str, Group], ByName, at_most(MAX_GROUPS), Contains(defines=Group.kind)] = {}
    choices: Annotated[dict[str, Choice], ByName, at_most(MAX_CHOICES), Contains(defines=Choice.kind)] = {}
    derived: Annotated[dict[str, Derived], ByName, at_most(MAX_DERIVED), Contains(defines=Derived.kind)] = {}
    creation: Annotated[tuple[Stage, ...], at_most(MAX_STAGES)] = ()
    options: Annotated[dict[str, Option], ByName, at_most(), Contains(defines=Option.kind)] = {}
    awards: Annotated[dict[str, Award], ByName, at_most(), Contains(defines=Award.kind)] = {}
    checks: Annotated[tuple[Check, ...], at_most()] = ()
    tracks: Annotated[dict[str, Track], ByName, at_most(MAX_TRACKS), Contains(defines=Track.kind)] = {}
    rolls: Annotated[dict[str, Roll], ByName, at_most(MAX_ROLLS), Contains(defines=Roll.kind)] = {}
    resets: Annotated[dict[str, Reset], ByName, at_most(), Contains(defines=Reset.kind)] = {}
    card: CardItems = ()
    sections: Annotated[tuple[Section, ...], at_most()] = ()
    shared: Annotated[dict[str, Shared], ByName, at_most(), Contains(defines=Shared.kind)] = {}
    # Oldest first. A sheet remembers how many it has followed.
    renamed: Annotated[tuple[Renaming, ...], at_most(MAX_RENAMES)] = ()

    @field_validator("creation")
    @classmethod
    def _name_stages(cls, stages: tuple[Stage, ...]) -> tuple[Stage, ...]:
        for place, stage in enumerate(stages):
            if find_name(stage.title, (earlier.title for earlier in stages[:place])):
                raise InvalidValue("is an earlier stage's title too", place, "title")
        return tuple(stage.replace(name=stage.title) for stage in stages)

    @field_validator("*")
    @classmethod
    def _name_parts(cls, held: object, info: ValidationInfo) -> object:
        if not isinstance(held, dict) or info.field_name in AboutKeys.model_fields:
            return held
        return {name: part.replace(name=name) for name, part in held.items()}
