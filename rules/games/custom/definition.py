"""The shape of a game's definition, as a file has it. What its names and formulas mean is checked later."""

import math
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_serializer, field_validator, model_validator

from rules.engine.house_rules import BaseHouseRules, BaseRenaming
from rules.engine.model import Model
from rules.engine.names import Name, NamedKeys, Names, OneOf, clean_line
from rules.engine.numbers import LARGEST, Count, WholeNumber
from rules.engine.refusals import InvalidValue
from rules.engine.spelling import did_you_mean
from rules.engine.words import join_words

MAX_BALANCES = 20
MAX_GROUPS = 50
MAX_STATS = 500
MAX_DERIVED = 100
# Of options, awards, checks, tracks and texts, and of one rule's gifts.
MAX_OF_A_KIND = 50
# Of a group's values, and of its labels.
MAX_VALUES = 100
MAX_RENAMES = 500
MAX_SENTENCE = 300
MAX_CREDIT = 1000
ACCENTS = ("violet", "blue", "teal", "green", "gold", "orange", "crimson", "slate")
NOTATIONS = ("number", "dots", "bonus", "die", "die code")
TRACK_STYLES = ("count", "boxes", "remaining")
RENAME_KINDS = ("balance", "group", "stat", "derived number", "option", "award", "track", "text")


def _read_formula(value: object) -> object:
    if isinstance(value, str):
        return clean_line(value, longest=LARGEST)
    if not isinstance(value, int | float):
        raise InvalidValue("must be a formula, a number or true")
    if abs(value) > LARGEST or math.isnan(value):
        raise InvalidValue(f"must be within ±{LARGEST:,}")
    return value


def _at_most(limit: int) -> BeforeValidator:
    def check(value: object) -> object:
        if isinstance(value, dict | list) and len(value) > limit:
            raise InvalidValue(f"has {len(value):,} items, and {limit:,} is the most")
        return value

    return BeforeValidator(check)


FormulaSource = Annotated[Any, BeforeValidator(_read_formula)]
Rating = Annotated[int, WholeNumber(-LARGEST, LARGEST)]
Sentence = Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_SENTENCE))]
ByName = NamedKeys(key_label="Name")
Amounts = Annotated[dict[str, FormulaSource], ByName, _at_most(MAX_OF_A_KIND)]


class Table(Model):
    """A table of the definition, which offers the likest key for an unknown one."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: object) -> object:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, dict) else ():
            if key not in keys:
                cure = did_you_mean(key, keys) or f"The keys here are {join_words(keys)}."
                raise InvalidValue(f"is not a known key. {cure}", key[:80])
        return given


class BalanceTable(Table):
    start: Count = 0
    singular: Name | None = None


class LimitTable(Table):
    times: FormulaSource
    per: FormulaSource | None = None
    each: bool = False


class RuleTable(Table):
    cost: Amounts = {}
    gives: Amounts = {}
    by: FormulaSource | None = None
    requires: FormulaSource | None = None
    otherwise: Sentence | None = None
    limit: LimitTable | None = None
    approval: FormulaSource | None = None


class StatTable(Table):
    under: Name | None = None
    start: Rating | None = None
    max: FormulaSource | None = None
    cost: Amounts | None = None
    requires: FormulaSource | None = None
    otherwise: Sentence | None = None


class GroupTable(Table):
    is_list: bool = Field(default=False, alias="list")
    under: Name | None = None
    names: Annotated[dict[str, StatTable], ByName] | None = None
    others: Annotated[str, OneOf("no", "ask", "allow")] = "no"
    start: Rating = 0
    min: Rating = 0
    max: FormulaSource | None = None
    values: Annotated[tuple[Rating, ...], _at_most(MAX_VALUES)] = ()
    max_count: FormulaSource | None = None
    show: Annotated[str, OneOf(*NOTATIONS)] = "number"
    labels: Annotated[Names, _at_most(MAX_VALUES)] = ()
    score: FormulaSource | None = None
    roll: FormulaSource | None = None
    raise_rule: RuleTable | None = Field(default=None, alias="raise")
    lower_rule: RuleTable | None = Field(default=None, alias="lower")

    @property
    def is_single(self) -> bool:
        """Whether it is one stat, which has the group's name."""
        return self.names is None and self.others == "no"

    @field_validator("names", mode="before")
    @classmethod
    def _read_short_forms(cls, names: object) -> object:
        """Read a list, or a parent in place of a stat's table, as a map of tables."""
        if isinstance(names, list | dict) and len(names) > MAX_STATS:
            raise InvalidValue(f"has {len(names):,} stats, and {MAX_STATS} is the most")
        if isinstance(names, list):
            tables: dict[str, object] = {clean_line(name): {} for name in names}
            if len(tables) < len(names):
                raise InvalidValue("has a name twice")
            return tables
        if isinstance(names, dict):
            return {name: {"under": own} if isinstance(own, str) else own for name, own in names.items()}
        return names

    @field_serializer("names")
    def _write_short_forms(self, names: dict[str, StatTable] | None) -> object:
        tables = {name: own.model_dump(exclude_none=True) for name, own in (names or {}).items()}
        if not any(tables.values()):
            return list(tables)
        return {name: own["under"] if own.keys() == {"under"} else own for name, own in tables.items()}


class AwardTable(Table):
    gives: Amounts = {}
    max_times: Annotated[int, WholeNumber(1, LARGEST)] | None = None


class CheckTable(Table):
    requires: FormulaSource
    otherwise: Sentence | None = None


class TrackTable(Table):
    max: FormulaSource | None = None
    show: Annotated[str, OneOf(*TRACK_STYLES)] = "count"


class Renaming(Table, BaseRenaming):
    """Something that the game once called `old`."""

    kind: Annotated[str, OneOf(*RENAME_KINDS)]
    old: Name
    new: Name


class Definition(Table, BaseHouseRules):
    title: Name
    gm_title: Name = "GM"
    credit: Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_CREDIT))] = ""
    accent: Annotated[str, OneOf(*ACCENTS)] = ACCENTS[0]
    texts: Annotated[Names, _at_most(MAX_OF_A_KIND)] = ()
    points: Annotated[dict[str, BalanceTable], ByName, _at_most(MAX_BALANCES)] = {}
    groups: Annotated[dict[str, GroupTable], ByName, _at_most(MAX_GROUPS)] = {}
    derived: Annotated[dict[str, FormulaSource], ByName, _at_most(MAX_DERIVED)] = {}
    options: Annotated[dict[str, RuleTable], ByName, _at_most(MAX_OF_A_KIND)] = {}
    awards: Annotated[dict[str, AwardTable], ByName, _at_most(MAX_OF_A_KIND)] = {}
    checks: Annotated[tuple[CheckTable, ...], _at_most(MAX_OF_A_KIND)] = ()
    tracks: Annotated[dict[str, TrackTable], ByName, _at_most(MAX_OF_A_KIND)] = {}
    # Oldest first. A sheet remembers how many it has followed.
    renamed: Annotated[tuple[Renaming, ...], _at_most(MAX_RENAMES)] = ()


def formula_text(source: object) -> str:
    """Return the text of a formula that may have been given as a number, or as true or false."""
    if isinstance(source, float):
        return f"{source:f}".rstrip("0").rstrip(".")
    return str(int(source) if isinstance(source, int) else source)
