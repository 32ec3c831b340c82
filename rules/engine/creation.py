"""What the pages for making a character need to know of any game's stages."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.dice import AnyDiceFirstStep
from rules.engine.model import Json
from rules.engine.step import AnyStep

# The type name of the step that ends creation, in a game whose new sheet `is_creating`.
FINISH = "finish"


@dataclass(frozen=True, kw_only=True)
class StageProgress:
    """How far one stage of making a character has got."""

    # The stage's part of a URL: ASCII letters, digits, hyphens and underscores.
    key: str
    title: str
    # Markdown for the player, which goes under the title.
    text: str = ""
    is_done: bool = False
    # What was chosen, in a few words: "Fighter".
    summary: str = ""
    # A sentence for each thing that must be put right before the character can be finished.
    missing: Sequence[str] = ()
    # A sentence for each thing that deserves a second look, but doesn't prevent finishing.
    warnings: Sequence[str] = ()


class StageRoll(NamedTuple):
    """What a stage's dice are rolled for."""

    step_type: type[AnyDiceFirstStep]
    choices: Json
    # The draft's steps that come before the roll.
    earlier: Sequence[AnyStep]


class StagePage(ABC):
    """One page of a creation by steps. The game's `stage` template draws it."""

    @property
    @abstractmethod
    def texts(self) -> Sequence[str]:
        """The titles of the free texts that are written on it."""

    @property
    @abstractmethod
    def roll(self) -> StageRoll | None: ...

    @abstractmethod
    def offers(self) -> object:
        """Return the level-up form's pages of offers, if this page is for other purchases."""

    @abstractmethod
    def with_input(self, posted: Mapping[str, str]) -> tuple[list[AnyStep], Json]:
        """Return the draft's steps and workings after the page's form. A repeat must change nothing more."""


def ends_creation(steps: Sequence[AnyStep]) -> bool:
    return bool(steps) and steps[-1].step == FINISH


def without_finish(steps: Iterable[AnyStep]) -> list[AnyStep]:
    """Return the steps as a draft keeps them. `finish` is added when they are sent."""
    return [step for step in steps if step.step != FINISH]
