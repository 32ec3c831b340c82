"""The ways in which the engine says no."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Path = tuple[str | int, ...]


class Refusal(Exception):
    """Something that can't be done. The message tells a player why, and what would help."""


@dataclass(frozen=True)
class Problem:
    """One fault in some JSON: where it is, and the rest of a sentence about that place."""

    path: Path
    complaint: str

    def __str__(self) -> str:
        place = ".".join(str(part) for part in self.path) or "it"
        return f"{place} {self.complaint}"


class Malformed(Refusal):
    """JSON that isn't a sheet, a step or house rules. A form returns each problem to its field."""

    SHOWN = 3

    def __init__(self, subject: str, problems: Iterable[Problem]) -> None:
        self.problems: Sequence[Problem] = tuple(problems)
        listed = "; ".join(str(problem) for problem in self.problems[: self.SHOWN])
        unlisted = len(self.problems) - self.SHOWN
        super().__init__(f"{subject}: {listed}{f'; and {unlisted} more' if unlisted > 0 else ''}.")


class InvalidValue(ValueError):
    """Raised by a validator, to complain about the value at the path `at` inside the one it checks."""

    def __init__(self, complaint: str, *at: str | int) -> None:
        super().__init__(complaint)
        self.at: Path = at
