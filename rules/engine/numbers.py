"""Field types for whole numbers."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationInfo
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from rules.engine.model import STORED
from rules.engine.refusals import InvalidValue

LARGEST = 1_000_000
# The most that one step can award, spend or move.
LARGEST_AMOUNT = 1000
DIGITS = re.compile(r"[+-]?[0-9]{1,30}(\.0*)?")


def check_size(number: int, info: ValidationInfo) -> None:
    """Raise InvalidValue for a huge number. Stored JSON is exempt, as steps can pass the limit."""
    if abs(number) > LARGEST and info.context is not STORED:
        raise InvalidValue(f"must be at most {LARGEST:,}")


class WholeNumber:
    """Annotates an `int` as a whole number in a range. "3" reads as 3; true and 2.5 don't."""

    def __init__(self, minimum: int, maximum: int | None = None) -> None:
        self.minimum = minimum
        self.maximum = maximum

    def read(self, value: object, info: ValidationInfo) -> int:
        number = _parse_whole_number(value)
        if self.maximum is not None and not self.minimum <= number <= self.maximum:
            raise InvalidValue(f"must be from {self.minimum:,} to {self.maximum:,}")
        if number < self.minimum:
            raise InvalidValue(f"must be {self.minimum} or more")
        check_size(number, info)
        return number

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        maximum = {} if self.maximum is None else {"maximum": self.maximum}
        return {**handler(core), "minimum": self.minimum, **maximum}


def _parse_whole_number(value: object) -> int:
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip().replace("−", "-")
        if DIGITS.fullmatch(text):
            return int(text.partition(".")[0])
    raise InvalidValue("must be a whole number")


Count = Annotated[int, WholeNumber(0)]
Amount = Annotated[int, WholeNumber(1, LARGEST_AMOUNT)]
