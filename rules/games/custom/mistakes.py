"""A mistake in a game's definition, and the refusal that lists them."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.refusals import Path, Problem, Refusal
from rules.engine.spelling import did_you_mean

MAX_LISTED = 3
# How many one check looks for.
MAX_MISTAKES = 100


class Mistake(NamedTuple):
    # Where it is in the definition.
    path: Path
    # One or more sentences, with the likely cure.
    message: str

    @classmethod
    def from_problem(cls, problem: Problem) -> "Mistake":
        sentence = f"This {problem.complaint}"
        return cls(problem.path, sentence if sentence.endswith((".", "?")) else f"{sentence}.")

    @classmethod
    def unknown_name(cls, path: Path, noun: str, name: str, known: Iterable[str]) -> "Mistake":
        return cls(path, f"There is no {noun} called {name}. {did_you_mean(name, known)}".strip())

    def __str__(self) -> str:
        return f"At {'.'.join(map(str, self.path))}: {self.message}" if self.path else self.message


class GameRefused(Refusal):
    def __init__(self, mistakes: Iterable[Mistake], subject: str = "The game can't be used") -> None:
        self.mistakes = list(mistakes)
        listed, more = self.mistakes[:MAX_LISTED], len(self.mistakes) - MAX_LISTED
        super().__init__(
            " ".join([f"{subject}.", *map(str, listed), *([f"There are {more} more."] if more > 0 else [])])
        )
