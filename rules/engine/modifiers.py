"""A roll's modifier, as a player types it: +2, -1D or 1D+2."""

import re
import unicodedata
from typing import NamedTuple

from rules.engine.formulas.parsing import PLAIN_SIGNS
from rules.engine.numbers import parse_whole_number
from rules.engine.refusals import Refusal

MODIFIER = re.compile(
    r"(?:(?P<dice>[+-]?[0-9]{1,3})d6?(?![0-9]))?(?P<plus>[+-]?(?:[1-9][, ][0-9]{3}|[0-9]{1,4}))?",
    re.IGNORECASE,
)


class Modifier(NamedTuple):
    dice: int = 0
    plus: int = 0

    @classmethod
    def read(cls, text: str) -> "Modifier":
        plain = unicodedata.normalize("NFKC", text).translate(PLAIN_SIGNS)
        if not (match := MODIFIER.fullmatch(re.sub(r"\s*([+-])\s*", r"\1", plain.strip()))):
            raise Refusal(f"“{text}” isn't a modifier. Type a whole number up to 9999, such as +2 or -1.")
        return cls(int(match["dice"] or 0), parse_whole_number(match["plus"] or "0"))

    def require_no_dice(self) -> None:
        if self.dice:
            raise Refusal("This roll's modifier can't be dice. Type a whole number, such as +2 or -1.")

    def applied_to(self, rating: str) -> str:
        """Return the rating followed by this modifier, if there is one: "4D, -1D+2"."""
        written = (f"{self.dice:+}D" if self.dice else "") + (f"{self.plus:+}" if self.plus else "")
        return ", ".join(filter(None, (rating, written)))
