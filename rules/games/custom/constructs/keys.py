"""The types of a definition's keys, which also declare the names and formulas that each key holds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, TypeAdapter, model_validator
from pydantic_core import core_schema

from rules.engine.formulas.nodes import Constant
from rules.engine.formulas.parsing import Formula, FormulaError, parse_formula
from rules.engine.model import Json, Model
from rules.engine.names import NamedKeys, check_length, clean_line, find_name, normalize_name
from rules.engine.numbers import LARGEST, WholeNumber
from rules.engine.refusals import InvalidValue
from rules.engine.spelling import did_you_mean
from rules.engine.words import join_words

# Of the parts of a construct that sets no other limit, and of one rule's prices or gifts.
MAX_OF_A_KIND = 50
MAX_SENTENCE = 300
# The words of formulas, which nothing in a game can be called.
WORDS = ("old", "new", "parent", "value", "score", "sessions", "rolled")
# The functions that a formula can call only if they are among its words, with where that is.
ABOUT_A_STAT = "in a rule for raising, lowering or picking a stat, and in a stat's maximum"
PLACED_FUNCTIONS = {
    "FAVOURED": ABOUT_A_STAT,
    "TICKED": ABOUT_A_STAT,
    "FROM": "in a roll",
    "MARK": "in a roll, a reset or a show_if. A track changes in play, so no rule can depend on it",
    "FACES": "in a named roll's total and outcomes",
}


@dataclass(frozen=True)
class Contains:
    """Annotates a key with what its names mean, and what its formulas can use.

    Its names are its value, the items of its list, or the keys of its map.
    """

    # The kind of thing that each name brings into the game.
    defines: str = ""
    # The kinds of thing, defined elsewhere, that each name can stand for.
    refers_to: tuple[str, ...] = ()
    # False if the construct's own `mistakes` reports an unknown name, since it allows fewer.
    is_checked: bool = True
    # The WORDS and PLACED_FUNCTIONS that formulas here, and in tables within, can use. None keeps those of
    # the table round it.
    words: tuple[str, ...] | None = None
    dice: bool = False
    # False if its formulas can't use the `local_names` of its table.
    has_local_names: bool = True
    # What can be written in place of a whole formula, such as "full".
    keywords: tuple[str, ...] = ()

    def is_keyword(self, source: object) -> bool:
        return isinstance(source, str) and find_name(source, self.keywords) is not None


def why_reserved(name: str) -> str:
    """Return why nothing in a game can have this name, or "" if it isn't one of the WORDS."""
    if normalize_name(name) in WORDS:
        return f"{name} is a word of the formulas, so nothing can be called that."
    return ""


def _check_markdown(text: str, longest: int) -> str:
    check_length(text, longest)
    if "\0" in text:
        raise InvalidValue("has a character that can't be shown")
    # A form can't tell one kind of line break from another, and would seem to have changed the text.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def markdown_up_to(longest: int) -> AfterValidator:
    """Return the check of a key that holds Markdown. Unlike a line of text, it keeps its spaces."""
    return AfterValidator(lambda text: _check_markdown(text, longest))


def formula_text(source: object) -> str:
    """Return the text of a formula that may have been given as a number, or as true or false."""
    if isinstance(source, float):
        return f"{source:f}".rstrip("0").rstrip(".")
    return str(int(source) if isinstance(source, int) else source)


@dataclass(frozen=True, eq=False)
class GameFormula(Formula):
    """The type of a key that holds a formula. It is stored as its `source`: text, a number or true."""

    source: object

    @classmethod
    def read(cls, source: object) -> "GameFormula":
        """Return the formula. One that can't be parsed is 0 here, and `check_names` reports it."""
        if isinstance(source, str):
            source = clean_line(source, longest=LARGEST)
        elif not isinstance(source, int | float):
            raise InvalidValue("must be a formula, a number or true")
        elif abs(source) > LARGEST or math.isnan(source):
            raise InvalidValue(f"must be within ±{LARGEST:,}")
        text = formula_text(source)
        try:
            return cls(text, parse_formula(text).root, source)
        except FormulaError:
            return cls(text, Constant(0), source)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        as_written = core_schema.plain_serializer_function_ser_schema(lambda formula: formula.source)
        return core_schema.no_info_plain_validator_function(cls.read, serialization=as_written)


def at_most(limit: int = MAX_OF_A_KIND) -> BeforeValidator:
    def check(value: object) -> object:
        if isinstance(value, dict | list) and len(value) > limit:
            raise InvalidValue(f"has {len(value):,} items, and {limit:,} is the most")
        return value

    return BeforeValidator(check)


def names_as_map(given: object, value: object) -> object:
    """Return a list of names as a map from each to `value`. Return anything else as it is."""
    if not isinstance(given, list):
        return given
    if len(named := dict.fromkeys(map(clean_line, given), value)) < len(given):
        raise InvalidValue("has a name twice")
    return named


Rating = Annotated[int, WholeNumber(-LARGEST, LARGEST)]
Sentence = Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_SENTENCE))]
ByName = NamedKeys(key_label="Name")
Amounts = Annotated[dict[str, GameFormula], ByName, at_most()]


class Table(Model):
    """A table of the definition. It refuses an unknown key, and suggests the likest known one."""

    # The key whose value can be written in place of the whole table.
    short_key: ClassVar[str] = ""
    # Whether that is the only way to write it.
    is_always_short: ClassVar[bool] = False

    @classmethod
    def local_names(cls, given: Json, definition: Json) -> dict[str, str]:
        """Return the kind of each name that only the formulas within this table can use, by name."""
        return {}

    @classmethod
    @cache
    def written_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items() if not field.exclude]

    @model_validator(mode="before")
    @classmethod
    def read_keys(cls, given: object) -> object:
        keys = cls.written_keys()
        for key in given if isinstance(given, dict) else ():
            if key not in keys:
                cure = did_you_mean(key, keys) or f"The keys here are {join_words(keys)}."
                raise InvalidValue(f"is not a known key. {cure}", key[:80])
        return given


class Forms:
    """Annotates a key that can be written in several forms, such as a formula or a table.

    The value's own shape chooses the type that reads it, so a mistake is told for that form alone.
    """

    def __init__(self, plain: Any, *, table: Any = None, array: Any = None) -> None:
        self._types = {object: plain, dict: table or plain, list: array or plain}

    @cached_property
    def _readers(self) -> dict[object, TypeAdapter[Any]]:
        return {shape: TypeAdapter(each) for shape, each in self._types.items()}

    def read(self, value: object) -> object:
        return self._readers.get(type(value), self._readers[object]).validate_python(value)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        serialization = core_schema.plain_serializer_function_ser_schema(as_written)
        return core_schema.no_info_plain_validator_function(self.read, serialization=serialization)


def as_written(value: object) -> object:
    """Return the JSON that a key's value was read from."""
    match value:
        case GameFormula():
            return value.source
        case Table():
            return value.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
        case dict():
            return {name: as_written(each) for name, each in value.items()}
    return list(value) if isinstance(value, tuple) else value


def formulas_in(value: object) -> Iterator[GameFormula]:
    """Yield every formula in a table that has been read, at any depth."""
    if isinstance(value, GameFormula):
        yield value
    elif isinstance(value, Table):
        fields = type(value).model_fields
        yield from formulas_in(
            [getattr(value, key) for key in value.model_fields_set if not fields[key].exclude]
        )
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from formulas_in(each)
