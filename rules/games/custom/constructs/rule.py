"""The table of a rule, which an option is, and which a group has for raising and for lowering."""

from collections.abc import Iterator
from typing import Annotated

from rules.engine.formulas.parsing import Formula
from rules.engine.refusals import Path
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.base import Formulas, Statement, Words, mention, say
from rules.games.custom.constructs.keys import Amounts, Contains, GameFormula, Sentence, Table
from rules.games.custom.mistakes import Mistake

STAT = "stat"
CAP_WORDS = ("parent", "FAVOURED", "TICKED")
MOVE_WORDS = ("old", "new", *CAP_WORDS)


class Limit(Table):
    times: GameFormula
    per: GameFormula | None = None
    each: bool = False


class Rule(Table):
    cost: Annotated[Amounts, Contains(refers_to=(Balance.kind,))] = {}
    gives: Annotated[Amounts, Contains(refers_to=(Balance.kind, STAT), dice=True)] = {}
    by: Annotated[GameFormula | None, Contains(words=MOVE_WORDS, dice=True)] = None
    requires: GameFormula | None = None
    otherwise: Sentence | None = None
    limit: Annotated[Limit | None, Contains(words=())] = None
    approval: GameFormula | None = None

    @property
    def has_dice(self) -> bool:
        return any(each and each.has_dice for each in (self.by, *self.gives.values()))

    @property
    def approval_if(self) -> Formula | None:
        """The formula for when it needs approval, or None if it never does."""
        return self.approval if self.approval and self.approval.constant != 0 else None

    @property
    def formulas(self) -> Formulas:
        limit = (self.limit.times, self.limit.per) if self.limit else ()
        return [*self.cost.values(), *self.gives.values(), self.by, self.requires, self.approval_if, *limit]

    def mistakes_at(self, path: Path, *, can_move_by: bool = False) -> Iterator[Mistake]:
        if self.by and not can_move_by:
            message = "Only a raise can move by an amount, and not in a list or in a group with set values."
            yield Mistake((*path, "by"), message)
        if self.has_dice and self.approval_if:
            message = (
                "A rule with dice can't need approval, since a roll can't wait. Remove one or the other."
            )
            yield Mistake((*path, "approval"), message)

    def said_of(self, subject: str, words: Words) -> list[Statement]:
        limit, approval = self.limit, self.approval_if
        when = f" {words.condition(approval)}" if approval and not approval.constant else ""
        others = say(
            subject,
            gives=self.gives and f"gives {words.amounts(self.gives)}",
            by=self.by and f"moves it by {words.number(self.by)}",
            requires=self.requires and words.requirement(self.requires, self.otherwise),
            limit=limit and f"can be done {words.how_often(limit.times, limit.per, limit.each)}",
            approval=approval and f"needs approval{when}",
        )
        tell = say if self.cost or not others else mention
        return tell(subject, cost=f"costs {words.amounts(self.cost)}") + others


def times_in_words(times: int | str) -> str:
    return {"1": "once", "2": "twice"}.get(str(times), f"{times} times")
