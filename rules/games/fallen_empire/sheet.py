from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.engine.model import ItemLabel, Suggest
from rules.engine.names import Distinct, Name, NamedKeys, Names
from rules.engine.numbers import Count
from rules.engine.refusals import InvalidValue
from rules.engine.sheet import BaseSheet
from rules.games.fallen_empire.house_rules import HouseRules

# What every character gets for free, which is also the minimum for a sheet.
FREE_ABILITIES = {"physical": 1, "mental": 1, "social": 1, "magical": 0}
FREE_BOXES = {"stress": 5, "mana_burnout": 2, "equipment": 3}
FREE_HARM = {"lesser": 2, "moderate": 2, "severe": 1}

MUNDANE_ABILITIES = ("physical", "mental", "social")
NO_DETAILS: dict[str, tuple[str, ...]] = dict.fromkeys(MUNDANE_ABILITIES, ())

MAX_ABILITY = 5
MAX_PATHS = 10
MAX_ALLIES = 2


def _at_least(free: Mapping[str, int]) -> AfterValidator:
    def check(counts: dict[str, int]) -> dict[str, int]:
        for key, least in free.items():
            if counts[key] < least:
                raise InvalidValue(f"must be {least} or more", key)
        return counts

    return AfterValidator(check)


Detail = Annotated[Name, Suggest("details")]
Details = Annotated[tuple[Detail, ...], Distinct, ItemLabel("Detail")]
Enemy = Annotated[Name, Suggest("enemies")]


class Sheet(BaseSheet[HouseRules]):
    BALANCES = {"points": ("point", "points")}

    points: Count = Field(default=10, title="Points to spend")
    alive: bool = True
    rolling: bool = Field(default=False, title="Held for a roll")
    soul: Count = Field(default=0, title="Points in the soul")
    abilities: Annotated[dict[str, Count], NamedKeys(FREE_ABILITIES), _at_least(FREE_ABILITIES)] = (
        FREE_ABILITIES
    )
    details: Annotated[dict[str, Details], NamedKeys(NO_DETAILS)] = NO_DETAILS
    paths: Annotated[Names, ItemLabel("Path")] = Field(default=(), title="Magic Paths")
    traits: Annotated[Names, ItemLabel("Trait")] = ()
    boxes: Annotated[dict[str, Count], NamedKeys(FREE_BOXES), _at_least(FREE_BOXES)] = FREE_BOXES
    harm: Annotated[dict[str, Count], NamedKeys(FREE_HARM), _at_least(FREE_HARM)] = FREE_HARM
    allies: Annotated[dict[str, Enemy], NamedKeys(key_label="Ally", value_label="Enemy")] = {}

    def ability_advances(self, ability: str, house: HouseRules) -> int:
        return self.abilities[ability] - (0 if house.free_point_counts else FREE_ABILITIES[ability])

    def bought_boxes(self, track: str) -> int:
        return self.boxes[track] - FREE_BOXES[track]

    def harm_splits(self) -> int:
        return sum(self.harm.values()) - sum(FREE_HARM.values())
