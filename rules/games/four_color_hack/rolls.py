"""A level-up's dice: which ones its choices call for, their odds, and their results."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import model_validator

from rules.engine.model import Json, Model
from rules.engine.names import NamedKeys, find_name
from rules.engine.numbers import WholeNumber
from rules.engine.words import percentage
from rules.games.four_color_hack.abilities import ABILITIES, D20, beats, chance_to_rise
from rules.games.four_color_hack.house_rules import HouseRules

TOTALS = ("body", "spirit")

D20s = tuple[Annotated[int, WholeNumber(1, D20)], ...]


class Rolls(Model):
    STR: D20s = ()
    DEX: D20s = ()
    CON: D20s = ()
    INT: D20s = ()
    WIS: D20s = ()
    CHA: D20s = ()
    d8: Annotated[int, WholeNumber(1, 8)]
    d6: Annotated[int, WholeNumber(1, 6)]

    @model_validator(mode="before")
    @classmethod
    def _normalize_keys(cls, data: object) -> Json:
        named = NamedKeys(dict.fromkeys(cls.model_fields)).read(data)
        return {name: faces for name, faces in named.items() if faces is not None}

    def of(self, ability: str) -> tuple[int, ...]:
        faces: tuple[int, ...] = getattr(self, ability)
        return faces


@dataclass(frozen=True)
class Choices:
    d8: str | None
    twice: str | None
    skip: tuple[str, ...]

    @classmethod
    def from_input(cls, typed: Json) -> "Choices":
        """Return the choices in unvalidated input. Anything incomplete or wrong counts as not chosen."""
        skip = typed.get("skip")
        skipped = [find_name(str(name), ABILITIES) for name in skip] if isinstance(skip, list) else []
        return cls(
            find_name(str(typed.get("d8")), TOTALS),
            find_name(str(typed.get("twice")), ABILITIES),
            tuple(filter(None, skipped)),
        )

    def d20s(self, ability: str) -> int:
        if ability in self.skip:
            return 0
        return 2 if ability == self.twice else 1

    def die_keys(self, ability: str) -> list[str]:
        return [ability, f"{ability}_again"][: self.d20s(ability)]


def totals_raised_by(ability: str, house: HouseRules) -> list[str]:
    sources = {"body": house.body_from, "spirit": house.spirit_from}
    return [total for total in TOTALS if ability in sources[total]]


@dataclass(frozen=True)
class AbilityOdds:
    ability: str
    score: int
    dice: int
    raises_totals: list[str]

    @property
    def chance(self) -> Fraction:
        return chance_to_rise(self.score, self.dice)

    @property
    def percent(self) -> int:
        return int(percentage(self.chance))

    @property
    def percent_if_twice(self) -> int:
        return int(percentage(chance_to_rise(self.score, 2)))

    @property
    def bar(self) -> tuple[int, int]:
        """The chance as filled and empty twentieths."""
        filled = int(self.chance * D20)
        return filled, D20 - filled

    @property
    def needs(self) -> int | None:
        """The lowest roll that would raise the score."""
        return next((face for face in range(1, D20 + 1) if beats(face, self.score)), None)


@dataclass(frozen=True)
class AbilityRoll:
    ability: str
    before: int
    faces: tuple[int, ...]

    @property
    def dice(self) -> list[tuple[int, bool]]:
        """Each face, and whether it missed."""
        return [(face, not beats(face, self.before)) for face in self.faces]

    @property
    def rises(self) -> bool:
        return any(beats(face, self.before) for face in self.faces)

    @property
    def after(self) -> int:
        return self.before + self.rises


@dataclass(frozen=True)
class TotalRoll:
    total: str
    before: int
    die: str
    face: int
    # The abilities whose rise adds to this total.
    risen: list[str]

    @property
    def from_die(self) -> int:
        return self.face - 1

    @property
    def after(self) -> int:
        return self.before + self.from_die + len(self.risen)


@dataclass(frozen=True)
class Outcome:
    level: int
    abilities: list[AbilityRoll]
    totals: list[TotalRoll]
