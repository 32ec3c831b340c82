"""Reading whole numbers as people write them, and the field types for them."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from rules.engine.model import STORED, Json
from rules.engine.refusals import InvalidValue

LARGEST = 1_000_000
# The most that one step can award, spend or move.
LARGEST_AMOUNT = 1000
# Thousands may be grouped by one separator throughout. Only zeros can follow a decimal point or comma.
WRITTEN_NUMBER = re.compile(
    r"(?P<whole>[+-]?(?:[1-9][0-9]{0,2}(?P<sign>[,. '’])[0-9]{3}(?:(?P=sign)[0-9]{3}){0,8}|[0-9]{1,30}))"
    r"(?:(?!(?P=sign))[.,]0*)?"
)
THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")


def require_unambiguous(text: str) -> None:
    """Raise InvalidValue for text like "1.000", which is one in London and a thousand in Berlin."""
    if THOUSANDS_OR_DECIMALS.fullmatch(text):
        small, large = text.rstrip("0").rstrip("."), text.replace(".", "")
        raise InvalidValue(f"could be {small} or {large}. Write the one that you mean")


def parse_whole_number(text: str) -> int:
    """Return the number in "3", "3.0", "1,000" or "1 000". Raise InvalidValue for "1.000", as for "2.5"."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    require_unambiguous(text)
    if not (match := WRITTEN_NUMBER.fullmatch(text)):
        raise InvalidValue("must be a whole number")
    return int(match["whole"].replace(match["sign"] or ",", ""))


def whole_number_or_none(text: str) -> int | None:
    try:
        return parse_whole_number(text)
    except InvalidValue:
        return None


def check_size(number: int, info: ValidationInfo) -> None:
    """Raise InvalidValue above LARGEST. Stored JSON is exempt, since steps can raise a number past it."""
    if abs(number) > LARGEST and info.context is not STORED:
        raise InvalidValue(f"must be at most {LARGEST:,}")


class WholeNumber:
    """Annotates an `int` as a whole number in a range. "3" reads as 3; true and 2.5 don't."""

    def __init__(self, minimum: int, maximum: int | None = None) -> None:
        self.minimum = minimum
        self.maximum = maximum

    def read(self, value: object, info: ValidationInfo) -> int:
        number = _as_whole_number(value)
        if self.maximum is not None and not self.minimum <= number <= self.maximum:
            raise InvalidValue(f"must be from {self.minimum:,} to {self.maximum:,}")
        if number < self.minimum:
            raise InvalidValue(f"must be {self.minimum} or more")
        check_size(number, info)
        return number

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        maximum = {} if self.maximum is None else {"maximum": self.maximum}
        return {**handler(core), "minimum": self.minimum, **maximum}


def _as_whole_number(value: object) -> int:
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        return parse_whole_number(value)
    raise InvalidValue("must be a whole number")


Count = Annotated[int, WholeNumber(0)]
Amount = Annotated[int, WholeNumber(1, LARGEST_AMOUNT)]
