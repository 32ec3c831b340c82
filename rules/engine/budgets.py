"""What a new character gets, and how much of it a sheet has used. No step or replay reads a budget."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class BudgetLine:
    name: str
    spent: int
    # None if neither the game nor the GM has set it.
    allowed: int | None = None
    # Writes an amount: "3D+1" for 10 pips.
    write: Callable[[int], str] = str
    # What the sheet still holds to spend in play. It counts against the budget too.
    unspent: int = 0
    # Where the budget comes from, with {} for its amount.
    source: str = "a new character gets {}"
    # Whether it limits the highest of some numbers, and not their sum, so that nothing is ever left.
    is_ceiling: bool = False
    # False where the budget is shown only for comparison, as beside a veteran's total.
    is_judged: bool = True

    @property
    def left(self) -> int:
        if self.allowed is None or self.is_ceiling or not self.is_judged or self.over:
            return 0
        return self.allowed - self.spent

    @property
    def over(self) -> int:
        if self.allowed is None or not self.is_judged:
            return 0
        return max(0, self.spent + self.unspent - self.allowed)

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to spend, and nothing was spent."""
        return self.allowed == self.spent == self.unspent == 0

    @property
    def amount(self) -> str:
        """The line's numbers: "15D of 18D", or just "15D" if no budget binds."""
        spent = self.write(self.spent)
        if self.allowed is None or not self.is_judged:
            return spent
        return f"{spent}{', at most' if self.is_ceiling else ' of'} {self.write(self.allowed)}"

    @property
    def status(self) -> str:
        """What follows the amount: "3D left", "1D over", or "" if there is nothing to say."""
        if self.allowed is None:
            return ""
        if not self.is_judged:
            return self.source.format(self.write(self.allowed))
        if self.over:
            return f"{self.write(self.over)} over"
        return f"{self.write(self.left)} left" if self.left else ""

    @property
    def warning(self) -> str:
        """A sentence that says by how much the sheet is over, or "" if it isn't."""
        if self.allowed is None or not self.over:
            return ""
        unspent = f" and {self.write(self.unspent)} unspent" if self.unspent else ""
        gets = self.source.format(("at most " if self.is_ceiling else "") + self.write(self.allowed))
        return f"{self.name}: {self.write(self.spent)}{unspent}, where {gets}. That is {self.status}."


class Budgets(tuple[BudgetLine, ...]):
    """A sheet's budget lines."""

    @property
    def warnings(self) -> list[str]:
        return [line.warning for line in self if line.over]

    @property
    def has_set(self) -> bool:
        return any(line.allowed is not None for line in self)

    @property
    def has_unset(self) -> bool:
        return any(line.is_judged and line.allowed is None for line in self)
