"""Noticing a typed formula whose commas have two readings."""

import re

from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.walking import Place, Walk

WITH_THOUSANDS = re.compile(r"(?<![\w.])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![\w.])")
BRACKETED_NAME = re.compile(r"\[[^\[\]]*\]")


def doubt_about_commas(formula: str) -> str:
    """Return a message for such as CHOOSE(new, 1,000), where the comma ends the number 1. Else return ""."""
    bare = BRACKETED_NAME.sub("", formula)
    for number in WITH_THOUSANDS.findall(bare):
        if ", " in bare or ",0" in number:
            joined, apart = number.replace(",", ""), number.replace(",", ", ")
            return f"{number} could be one number or several. Write {joined}, or {apart} with spaces."
    return ""


class _CommaCheck(Walk):
    def formula(self, source: object, place: Place) -> object:
        if isinstance(source, str) and (doubt := doubt_about_commas(source)):
            raise Refusal(f"In {source}: {doubt}")
        return source


def refuse_doubtful_commas(definition: Json) -> None:
    for game in (definition, *Shared.parts_in(definition).values()):
        _CommaCheck().rewrite(game)
