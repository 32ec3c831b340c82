"""The exceptions that the engine raises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Path = tuple[str | int, ...]

# The complaint about a value that is left out.
MISSING = "is needed"


class Refusal(Exception):
    """Something that can't be done. The message tells a player why, and what would help."""


@dataclass(frozen=True)
class Problem:
    """One validation error: its path in the JSON, and a message that can follow the path."""

    path: Path
    complaint: str

    def __str__(self) -> str:
        place = ".".join(str(part) for part in self.path) or "it"
        return f"{place} {self.complaint}"


class Malformed(Refusal):
    """JSON that isn't a valid sheet, step or set of house rules. Forms show each problem by its field."""

    MAX_LISTED = 3

    def __init__(self, subject: str, problems: Iterable[Problem]) -> None:
        self.problems: Sequence[Problem] = tuple(problems)
        listed = "; ".join(str(problem) for problem in self.problems[: self.MAX_LISTED])
        unlisted = len(self.problems) - self.MAX_LISTED
        super().__init__(f"{subject}: {listed}{f'; and {unlisted} more' if unlisted > 0 else ''}.")


class InvalidValue(ValueError):
    """Raised by a validator. `at` is the path to the bad value, within the value being validated."""

    def __init__(self, complaint: str, *at: str | int) -> None:
        super().__init__(complaint)
        self.at: Path = at
