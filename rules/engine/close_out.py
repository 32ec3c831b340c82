"""A game's awards at the end of a game session: what the GM is asked, and the steps that follow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.forms import FormSource
from rules.engine.model import Json, Model
from rules.engine.step import AnyStep


class NoQuestions(Model):
    pass


# The amount that a posted tick stands for.
TICKS = {"true": 1, "false": 0}


@dataclass(frozen=True, kw_only=True)
class CloseOut:
    # The form that the GM fills in once, and the form that is filled in for each character.
    party: FormSource = NoQuestions
    character: FormSource = NoQuestions
    # Returns one character's steps, given the party's answers and the character's.
    steps: Callable[[Any, Any], Sequence[AnyStep]] = lambda party, character: ()
    # The reverse of `steps`, for editing a close-out: returns a character's answers from its steps.
    own_answers: Callable[[Any, Sequence[AnyStep]], Json] = lambda party, steps: {}
    # The keys of marks that have `names`. The name chosen in play prefills the character's field with the
    # same key, and the close-out then clears the mark.
    noted_marks: Sequence[str] = ()
    # The steps that each character who attended gets, after the awards.
    attendance: Sequence[AnyStep] = ()
    # Whether those who missed the game session get the awards too.
    includes_absent: bool = False
    # The type names of awards that can be earned only once a game session, and that a GM can also give by
    # hand. They go from least to greatest: each includes those before it.
    once_a_game_session: Sequence[str] = ()

    # The type name of the award that sets the game's pace. `advice` and `initial` get the number of game
    # sessions closed out since it was last given, and return a hint and the party form's initial data.
    pacing_step: str = ""
    advice: Callable[[int], str] = lambda since: ""
    initial: Callable[[int], Json] = lambda since: {}

    def all_steps(self, party: Model, own: Model | None, *, was_there: bool) -> list[AnyStep]:
        """Return one character's steps. `own` is its answers, or None if it gets no awards."""
        return [*(() if own is None else self.steps(party, own)), *(self.attendance if was_there else ())]
