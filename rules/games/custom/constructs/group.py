"""A group of stats that follow the same rules, such as Skills, and the stats in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from pydantic import Field, field_serializer, field_validator

from rules.engine.formulas.parsing import Formula
from rules.engine.model import Json
from rules.engine.names import Name, Names, OneOf
from rules.engine.refusals import InvalidValue, Path
from rules.games.custom.constructs.base import Book, Construct, Formulas, Link
from rules.games.custom.constructs.effects import NO_EFFECTS, Effects
from rules.games.custom.constructs.keys import (
    ByName,
    Contains,
    GameFormula,
    Rating,
    at_most,
    names_as_map,
)
from rules.games.custom.constructs.own_rules import Gifts, OwnRules, Score
from rules.games.custom.constructs.roll import RollKey, RollUse
from rules.games.custom.constructs.rule import CAP_WORDS, MOVE_WORDS, STAT, Rule
from rules.games.custom.mistakes import Mistake
from rules.games.custom.notation import NOTATIONS, write_number

GROUP = "group"
MAX_GROUPS = 120
MAX_STATS = 4000
# Of a group's values, and of its labels.
MAX_VALUES = 100
# How many of a group's steps the rules page gives a price for.
STEPS_PRICED = 6
# The lists in which each item's place matters.
LADDERS = ("values", "labels")
STARTS_AT_0 = "Things in a list start at 0, since nobody has them yet."


@dataclass(frozen=True, eq=False)
class Stat:
    """A listed or added stat, with the rules that hold for it: its own, or else its group's."""

    name: str
    group: "Group"
    # Its parent's name, or "".
    under: str
    start: int
    max: Formula | None
    raise_rule: Rule | None
    score: Formula | None
    roll: Formula | RollUse | None
    effects: Effects = NO_EFFECTS
    # The stat's own `requires` and `otherwise`, which also bind a choice's pick.
    own_requirement: Rule | None = None
    # Where its group lists it, counting from 0. None for an added stat.
    place: int | None = None

    @property
    def own_notation(self) -> str:
        """The notation of its own value: its group's, or a plain number where that notation is a score's."""
        return "number" if self.score else self.group.show

    @property
    def is_listed(self) -> bool:
        return self.place is not None

    @property
    def has_ratings(self) -> bool:
        """False for a thing in a list that one simply has."""
        return self.group.has_ratings and not (self.group.is_list and self.max and self.max.constant == 1)


class Group(Construct, Effects):
    section, kind, heading = "groups", GROUP, "What you have and can improve"
    member_kind = STAT
    in_formulas = True

    is_list: bool = Field(default=False, alias="list")
    under: Annotated[Name | None, Contains(refers_to=(GROUP,))] = None
    names: Annotated[Annotated[dict[str, OwnRules], ByName] | None, Contains(defines=STAT)] = None
    others: Annotated[str, OneOf("no", "ask", "allow")] = "no"
    start: Rating = 0
    min: Rating = 0
    max: Annotated[GameFormula | None, Contains(words=CAP_WORDS)] = None
    values: Annotated[tuple[Rating, ...], at_most(MAX_VALUES)] = ()
    max_count: GameFormula | None = None
    show: Annotated[str, OneOf(*NOTATIONS)] = "number"
    labels: Annotated[Names, at_most(MAX_VALUES)] = ()
    score: Score = None
    roll: RollKey = None
    raise_rule: Annotated[Rule | None, Contains(words=MOVE_WORDS)] = Field(default=None, alias="raise")
    lower_rule: Annotated[Rule | None, Contains(words=MOVE_WORDS)] = Field(default=None, alias="lower")
    ticks: bool = False
    # Only for a single stat, as are the keys of `Effects`.
    gives: Gifts = None

    @field_validator("names", mode="before")
    @classmethod
    def _read_short_forms(cls, names: object) -> object:
        if isinstance(names, list | dict) and len(names) > MAX_STATS:
            raise InvalidValue(f"has {len(names):,} stats, and {MAX_STATS:,} is the most")
        names = names_as_map(names, {})
        return cls.members_of({"names": names}) if isinstance(names, dict) else names

    @field_serializer("names")
    def _write_short_forms(self, names: dict[str, OwnRules] | None) -> object:
        tables = {
            name: own.model_dump(exclude_none=True, exclude_unset=True) for name, own in (names or {}).items()
        }
        if not any(tables.values()):
            return list(tables)
        return {name: own["under"] if own.keys() == {"under"} else own for name, own in tables.items()}

    @classmethod
    def members_of(cls, part: Json) -> dict[str, Json]:
        names = part.get("names", {})
        if isinstance(names, list):
            return {name: {} for name in names}
        return {name: {"under": own} if isinstance(own, str) else own for name, own in names.items()}

    @staticmethod
    def is_written_as_single(part: Json) -> bool:
        return "names" not in part and part.get("others", "no") == "no"

    @classmethod
    def names_defined(cls, name: str, part: Json) -> Iterator[tuple[str, str, Path]]:
        yield GROUP, name, ()
        if cls.is_written_as_single(part):
            yield STAT, name, ()
        yield from ((STAT, stat, ("names", stat)) for stat in part.get("names", ()))

    @classmethod
    def to_mergeable(cls, part: Json) -> Json:
        ladders = {key: tuple(part[key]) for key in LADDERS if key in part}
        return part | ladders | ({"names": cls.members_of(part)} if "names" in part else {})

    @classmethod
    def from_mergeable(cls, part: Json) -> Json:
        is_plain = "names" in part and not any(part["names"].values())
        lists = (*LADDERS, "names") if is_plain else LADDERS
        return part | {key: list(part[key]) for key in lists if key in part}

    @cached_property
    def is_single(self) -> bool:
        """Whether it is one stat, which has the group's name."""
        return self.names is None and not self.is_open

    @property
    def is_open(self) -> bool:
        """Whether a character can add a name to it."""
        return self.others != "no"

    @cached_property
    def has_ratings(self) -> bool:
        """False for a list of things that one simply has."""
        own_caps = {own.max.text for own in (self.names or {}).values() if own.max}
        return not (self.is_list and self.max and self.max.constant == 1 and own_caps <= {"0", "1"})

    @cached_property
    def has_scores(self) -> bool:
        """Whether any of its stats has a formula for its score."""
        return bool(self.score) or any(stat.score for stat in self.stats)

    @cached_property
    def stats(self) -> list[Stat]:
        """The listed stats."""
        listed = {self.name: OwnRules().replace(gives=self.gives)} if self.is_single else self.names or {}
        return [self._listed_stat(name, own, place) for place, (name, own) in enumerate(listed.items())]

    def _listed_stat(self, name: str, own: OwnRules, place: int) -> Stat:
        return Stat(
            name,
            self,
            own.under or "",
            self.start if own.start is None else own.start,
            own.max or self.max,
            self.raise_rule and own.applied_to(self.raise_rule),
            own.score or self.score,
            own.roll or self.roll,
            effects=self if self.is_single else own,
            own_requirement=Rule().replace(requires=own.requires, otherwise=own.otherwise)
            if own.requires
            else None,
            place=place,
        )

    def path_to(self, stat: Stat) -> Path:
        """Return where the definition has a listed stat's own keys."""
        return (self.section, self.name, *(() if self.is_single else ("names", stat.name)))

    @cached_property
    def charged_balances(self) -> set[str]:
        """The balances that raising or lowering any of its stats costs."""
        rules = (self.raise_rule, self.lower_rule, *(stat.raise_rule for stat in self.stats))
        return {name for rule in rules if rule for name in rule.cost}

    def new_stat(self, name: str, under: str = "") -> Stat:
        """Return a stat that a character adds to it."""
        return Stat(name, self, under, self.start, self.max, self.raise_rule, self.score, self.roll)

    def value_above(self, value: int) -> int | None:
        return next((each for each in self.values if each > value), None) if self.values else value + 1

    def value_below(self, value: int) -> int | None:
        return next((each for each in self.values[::-1] if each < value), None) if self.values else value - 1

    @cached_property
    def label_by_value(self) -> dict[int, str]:
        values = self.values or range(self.min, self.min + len(self.labels))
        return dict(zip(values, self.labels, strict=False))

    def write_rating(self, value: int, score: int | None = None) -> str:
        """Return a rating as a sheet shows it, with its label if it has one: "Good (+3)"."""
        number = write_number(self.show, value if score is None else score)
        return f"{label} ({number})" if (label := self.label_by_value.get(value)) else number

    def mistakes(self, book: Book) -> Iterator[Mistake]:
        if self.is_list and self.start:
            yield Mistake(("start",), STARTS_AT_0)
        if any(low >= high for low, high in pairwise(self.values)):
            yield Mistake(("values",), "Each value must be higher than the one before it.")
        if self.values and self.labels and len(self.labels) != len(self.values):
            yield Mistake(
                ("labels",), f"There are {len(self.values)} values, so there must be as many labels."
            )
        parents = book.find_group(self.under or "")
        if parents and parents.is_list:
            yield Mistake(("under",), f"{self.under} is a list, so nothing can be under it.")
        if self.under and self.is_single:
            yield Mistake(("under",), "A group that is under another must list its names, or allow others.")
        if self.raise_rule:
            yield from self.raise_rule.mistakes_at(("raise",), can_move_by=not (self.is_list or self.values))
        if self.lower_rule:
            yield from self.lower_rule.mistakes_at(("lower",))
        yield from self._mistakes_of_stats(parents)
        yield from self._mistakes_of_own_keys()

    def _mistakes_of_own_keys(self) -> Iterator[Mistake]:
        for key in () if self.is_single else (*Effects.model_fields, "gives"):
            if getattr(self, key):
                yield Mistake((key,), f"Only one stat can have {key}. Give it to a name in {self.name}.")
        for stat in self.stats:
            rule = stat.raise_rule
            if rule and rule.has_dice and self.raise_rule and not self.raise_rule.has_dice:
                own_gifts = (*self.path_to(stat)[2:], "gives")
                yield from (each._replace(path=own_gifts) for each in rule.mistakes_at((), can_move_by=True))

    def _mistakes_of_stats(self, parents: "Group | None") -> Iterator[Mistake]:
        known = [stat.name for stat in parents.stats] if parents else []
        for name, own in (self.names or {}).items():
            path = ("names", name, "under")
            if self.is_list and own.start:
                yield Mistake(("names", name, "start"), STARTS_AT_0)
            if own.under and not self.under:
                yield Mistake(
                    path, f"{name} can't be under {own.under} until {self.name} is under its group."
                )
            elif parents and not own.under:
                yield Mistake(path, f"Say which of {self.under} {name} is under.")
            elif parents and own.under and own.under not in known:
                yield Mistake.unknown_name(path, f"stat in {self.under}", own.under, known)

    def rests_on(self) -> Link | None:
        return Link("under", "is under", self.under) if self.under else None

    def sheet_formulas(self) -> Formulas:
        yield self.max_count
        for stat in self.stats:
            yield stat.score
            yield from () if self.is_list else (stat.max, *stat.effects.effect_formulas)
        if self.raise_rule and self.raise_rule.cost:
            yield from [*self.raise_rule.cost.values(), self.score, self.score] * STEPS_PRICED

    def thing_formulas(self) -> list[Formulas]:
        return [[stat.max, *stat.effects.effect_formulas] for stat in self.stats if self.is_list]

    def rule_formulas(self) -> Iterator[tuple[Path, Formulas]]:
        usual = self.new_stat("")
        unusual = (
            each
            for each in self.stats
            if each.raise_rule is not usual.raise_rule
            or each.max is not usual.max
            or each.score is not usual.score
            or each.own_requirement
        )
        for stat in (usual, *unusual):
            if rule := stat.raise_rule or stat.own_requirement:
                yield ("raise",), [*rule.formulas, stat.score, stat.max, self.max_count]
        if self.lower_rule:
            yield ("lower",), [*self.lower_rule.formulas, self.score]

    def member_labels(self) -> list[str]:
        return [f"{name} ({own.under})" if own.under else name for name, own in (self.names or {}).items()]
