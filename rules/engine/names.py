"""Names: how they match, and the field types for free names and fixed ones."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from rules.engine.model import Json
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import dictionary_order
from rules.engine.words import join_words

T = TypeVar("T")

MAX_NAME = 80


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """Return the form in which names are compared, which ignores case, spacing and Unicode variants."""
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def find_name(name: str, among: Iterable[str]) -> str | None:
    """Return `name` as it is spelled in `among`, or None if it isn't there."""
    normalized = normalize_name(name)
    for known in among:
        if normalize_name(known) == normalized:
            return known
    return None


def require_name(name: str, among: Iterable[str], noun: str) -> str:
    """Return `name` as it is spelled in `among`, or raise Refusal if it isn't there."""
    known = find_name(name, among)
    if known is None:
        raise Refusal(f"The sheet has no {noun} called {name}.")
    return known


def require_new_name(name: str, among: Iterable[str], noun: str) -> None:
    if known := find_name(name, among):
        raise Refusal(f"The sheet already has the {noun} {known}.")


def split_brackets(name: str) -> tuple[str, str]:
    """Split "Athletics (Lifting)" into ("Athletics", "Lifting"). With no brackets, return (name, "")."""
    outer, _, inner = name.removesuffix(")").partition("(")
    is_bracketed = name.endswith(")") and outer.strip() and inner.strip()
    return (outer.strip(), inner.strip()) if is_bracketed else (name, "")


def sorted_by_name(named: Mapping[str, T]) -> list[tuple[str, T]]:
    return sorted(named.items(), key=lambda item: dictionary_order(item[0]))


def without(named: Mapping[str, T], *names: str) -> dict[str, T]:
    return {name: value for name, value in named.items() if name not in names}


def check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        raise InvalidValue(f"has {len(text):,} characters, and {longest:,} is the most")


def clean_line(value: object, longest: int = MAX_NAME) -> str:
    """Return the text as one line with single spaces, or raise InvalidValue."""
    if not isinstance(value, str):
        raise InvalidValue("must be text")
    text = " ".join(value.split())
    if not text:
        raise InvalidValue("can't be blank")
    check_length(text, longest)
    if not text.isprintable() and any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise InvalidValue("has a character that can't be shown")
    return text


Name = Annotated[str, BeforeValidator(lambda value: clean_line(value))]


class OneOf:
    """Annotates a `str` as one of some fixed names. Any spelling is accepted, and converted to ours.

    `normalize` gives the form in which spellings are compared. `expected` replaces a long list in errors.
    """

    def __init__(
        self, *names: str, normalize: Callable[[str], str] = normalize_name, expected: str = ""
    ) -> None:
        self.names = names
        self.normalize = normalize
        self.expected = expected or join_words(names, "or")
        self.by_normalized = {normalize(name): name for name in names}

    def find(self, text: str) -> str | None:
        return self.by_normalized.get(self.normalize(text))

    def read(self, value: object) -> str:
        if type(value) is str and value in self.names:
            return value
        text = clean_line(value)
        if (name := self.find(text)) is None:
            raise InvalidValue(f"must be {self.expected}, not “{text}”")
        return name

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        return {**handler(core), "enum": list(self.names)}


def _check_distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    seen = set()
    for index, name in enumerate(names):
        if normalize_name(name) in seen:
            raise InvalidValue(f"names {name} a second time", index)
        seen.add(normalize_name(name))
    return names


Distinct = AfterValidator(_check_distinct)
Names = Annotated[tuple[Name, ...], Distinct]


class NamedKeys:
    """Annotates a `dict` whose keys are names, each there once.

    The names in `fixed` are always there and come first; one that is left out takes the JSON given for it.
    Other names are allowed only if there is a `key_label`, such as "Skill".
    """

    def __init__(
        self, fixed: Mapping[str, object] | None = None, *, key_label: str = "", value_label: str = ""
    ) -> None:
        self.fixed = dict(fixed or {})
        self.key_label = key_label
        self.value_label = value_label

    def read(self, value: object) -> dict[str, object]:
        if not isinstance(value, dict):
            raise InvalidValue("must be a map of names")
        named = dict(self.fixed)
        seen = set()
        for key, item in value.items():
            name = self._clean_key(key)
            if normalize_name(name) in seen:
                raise InvalidValue("is there twice", key)
            seen.add(normalize_name(name))
            named[name] = item
        return named

    def _clean_key(self, key: str) -> str:
        if key in self.fixed:
            return key
        try:
            name = clean_line(key)
        except InvalidValue as error:
            raise InvalidValue(f"has a name that {error}") from None
        fixed = find_name(name, self.fixed)
        if not (fixed or self.key_label):
            raise InvalidValue(f"is not one of {join_words(self.fixed, 'or')}", key)
        return fixed or name

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        schema = handler(core)
        item = schema["additionalProperties"]
        properties = {name: {**item, "default": default} for name, default in self.fixed.items()}
        if self.key_label:
            free = {
                "propertyNames": {"title": self.key_label},
                "additionalProperties": {**item, "title": self.value_label},
            }
            return {**schema, "properties": properties, **free}
        return {**schema, "properties": properties, "additionalProperties": False}
