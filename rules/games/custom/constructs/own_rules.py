"""The keys of one listed stat."""

from typing import Annotated

from rules.engine.model import Json
from rules.engine.names import Name
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.effects import Effects
from rules.games.custom.constructs.keys import (
    Amounts,
    Contains,
    GameFormula,
    Rating,
    Sentence,
)
from rules.games.custom.constructs.roll import RollKey
from rules.games.custom.constructs.rule import CAP_WORDS, MOVE_WORDS, STAT, Rule

Gifts = Annotated[Amounts | None, Contains(refers_to=(Balance.kind, STAT), words=MOVE_WORDS, dice=True)]
Score = Annotated[GameFormula | None, Contains(words=("value", "parent"))]


class OwnRules(Effects):
    """What one listed stat does, and what it has in place of its group's rules."""

    short_key = "under"

    under: Annotated[Name | None, Contains(refers_to=(STAT,), is_checked=False)] = None
    start: Rating | None = None
    max: Annotated[GameFormula | None, Contains(words=CAP_WORDS)] = None
    cost: Annotated[Amounts | None, Contains(refers_to=(Balance.kind,), words=MOVE_WORDS)] = None
    requires: Annotated[GameFormula | None, Contains(words=MOVE_WORDS)] = None
    otherwise: Sentence | None = None
    gives: Gifts = None
    score: Score = None
    roll: RollKey = None

    def applied_to(self, rule: Rule) -> Rule:
        """Return the group's rule for raising, with this stat's own price, gifts and requirement."""
        own: Json = {key: each for key in ("cost", "gives") if (each := getattr(self, key)) is not None}
        if self.requires or self.otherwise:
            own |= {"requires": self.requires or rule.requires, "otherwise": self.otherwise}
        return rule.replace(**own) if own else rule
