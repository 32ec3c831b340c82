"""A game's awards at the end of a game session: what the GM is asked, and the steps that follow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.forms import FormSource
from rules.engine.model import Json, Model
from rules.engine.step import AnyStep


class NoQuestions(Model):
    pass


@dataclass(frozen=True, kw_only=True)
class CloseOut:
    # The form that the GM fills in once, and the form that is filled in for each character.
    party: FormSource = NoQuestions
    character: FormSource = NoQuestions
    # One character's steps, from the two sets of answers.
    steps: Callable[[Any, Any], Sequence[AnyStep]] = lambda party, character: ()
    # The reverse, for mending a close-out: a character's own answers, from the party's and its steps.
    own_answers: Callable[[Any, Sequence[AnyStep]], Json] = lambda party, steps: {}
    # The keys of marks with `names`. Each fills in the character's field of that key, and is then cleared.
    noted_marks: Sequence[str] = ()
    # The steps for having been there, which follow the awards.
    attendance: Sequence[AnyStep] = ()
    # Whether those who missed the game session get the awards too.
    includes_absent: bool = False
    # The type names of awards of which a game session earns only one, and which a GM can also give by hand.
    # Each includes those before it.
    once_a_game_session: Sequence[str] = ()

    # The type name of the award that sets the game's pace. `advice` and `initial` get the number of game
    # sessions closed out since it was last given, and return a hint and the party form's initial data.
    pacing_step: str = ""
    advice: Callable[[int], str] = lambda since: ""
    initial: Callable[[int], Json] = lambda since: {}

    def all_steps(self, party: Model, own: Model | None, *, was_there: bool) -> list[AnyStep]:
        """Return one character's steps. It has no `own` answers if it gets no awards."""
        return [*(() if own is None else self.steps(party, own)), *(self.attendance if was_there else ())]
