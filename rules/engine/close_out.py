"""A game's awards at the end of a game session: what the GM is asked, and the steps that follow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.model import Json, Model
from rules.engine.step import AnyStep


class NoQuestions(Model):
    pass


@dataclass(frozen=True, kw_only=True)
class CloseOut:
    # The questions that are asked once, and those that are asked for each character.
    party: type[Model] = NoQuestions
    each: type[Model] = NoQuestions
    # One character's steps, from the two sets of answers.
    steps: Callable[[Any, Any], Sequence[AnyStep]] = lambda party, each: ()
    # Whether those who missed the game session get the awards too.
    reaches_absent: bool = False

    # The GM's step that sets the game's pace. The two functions get how many game sessions have been
    # closed out since it was last taken, and give a sentence of advice and the party's first answers.
    paced_by: str = ""
    advice: Callable[[int], str] = lambda since: ""
    initial: Callable[[int], Json] = lambda since: {}
