"""Die codes, such as 3D+1: three dice and one pip. Three pips make a die."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from rules.engine.names import MAX_NAME, clean_line, normalize_name
from rules.engine.numbers import check_size
from rules.engine.refusals import InvalidValue

PIPS_PER_DIE = 3
DIE_CODE_PATTERN = re.compile(r"([0-9]+) ?d6?(?: ?\+ ?([0-9]+))?")


@dataclass(frozen=True)
class DieCode:
    total_pips: int

    @property
    def dice(self) -> int:
        return self.total_pips // PIPS_PER_DIE

    @property
    def pips(self) -> int:
        return self.total_pips % PIPS_PER_DIE

    def plus(self, *, dice: int = 0, pips: int = 0) -> "DieCode":
        return DieCode(max(0, self.total_pips + dice * PIPS_PER_DIE + pips))

    def __str__(self) -> str:
        return f"{self.dice}D+{self.pips}" if self.pips else f"{self.dice}D"


NO_DICE = DieCode(0)


def read_die_code(text: str) -> DieCode | None:
    """Return the die code in "3D+1" or "3d6 + 1", or None if the text isn't one."""
    match = DIE_CODE_PATTERN.fullmatch(normalize_name(text)) if len(text) <= MAX_NAME else None
    return NO_DICE.plus(dice=int(match[1]), pips=int(match[2] or 0)) if match else None


def _validate_die_code(value: object, info: ValidationInfo) -> DieCode:
    code = read_die_code(clean_line(value)) if isinstance(value, str) else None
    if code is None:
        raise InvalidValue("must be a die code, such as 3D or 3D+1")
    check_size(code.dice, info)
    return code


WrittenDieCode = Annotated[
    DieCode,
    PlainValidator(_validate_die_code),
    PlainSerializer(str, return_type=str),
    WithJsonSchema({"type": "string"}),
]
