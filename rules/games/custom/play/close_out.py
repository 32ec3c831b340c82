"""A game's close-out, which asks about its awards and balances."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from pydantic import ConfigDict

from rules.engine.close_out import TICKS, CloseOut
from rules.engine.forms import DefinedForm, field_key, field_schema, group_schema
from rules.engine.model import Json, Model
from rules.engine.numbers import Count
from rules.engine.step import AnyStep
from rules.games.custom.game import Game
from rules.games.custom.steps.gm_steps import Award, EndSession
from rules.games.custom.temporary_balances import temporary_balances


class Amounts(Model):
    """How many of each award and balance, by its field."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Count]


def close_out(game: Game) -> CloseOut:
    names = {field_key(name): name for name in _names_asked_about(game)}
    is_tick = {field_key(name) for name, award in game.awards.items() if award.max_times == 1}
    fields = {
        key: field_schema("boolean", name)
        if key in is_tick
        else field_schema("integer", name, default=0, minimum=0)
        for key, name in names.items()
    }
    for key, name in names.items():
        if included := next(_included_in(game, name), None):
            fields[key]["description"] = f"It includes “{included}”."

    def read(typed: object, subject: str) -> Amounts:
        assert isinstance(typed, dict)
        return Amounts.read(
            {key: TICKS.get(text, text) if key in is_tick else text for key, text in typed.items()}, subject
        )

    form = DefinedForm(group_schema(fields), read)
    return CloseOut(
        party=form,
        character=form,
        steps=partial(_awards, game, names),
        own_answers=_own_answers,
        attendance=[EndSession()],
        initial=lambda since: {
            field_key(name): True if award.max_times == 1 else 1
            for name, award in game.awards.items()
            if award.usual and field_key(name) in names
        },
    )


def _names_asked_about(game: Game) -> list[str]:
    """Return the awards and then the balances, less each that would be a second box or could do no good.

    Those are a players' button for a single balance, and a temporary balance.
    """
    balances = [name for name in game.points if name not in temporary_balances(game)]
    awards = (
        name
        for name, award in game.awards.items()
        if not (award.players and len(award.gives) == 1 and next(iter(award.gives)) in balances)
    )
    return [*awards, *balances]


def _included_in(game: Game, name: str) -> Iterator[str]:
    """Yield the award that this one includes, then the one which that includes, and so on."""
    while name in game.awards and (name := game.awards[name].includes or ""):
        yield name


def _awards(game: Game, names: Mapping[str, str], party: Amounts, own: Amounts) -> list[AnyStep]:
    answers: list[Json] = [party.to_json(), own.to_json()]
    times = {name: sum(each.get(key, 0) for each in answers) for key, name in names.items()}
    given = [name for name, number in times.items() if number]
    included = {each for name in given for each in _included_in(game, name)}
    return [Award.read({"name": name, "times": times[name]}, name) for name in given if name not in included]


def _own_answers(party: Amounts, steps: Sequence[AnyStep]) -> Json:
    given = {field_key(step.name): step.times for step in steps if isinstance(step, Award)}
    return {key: max(0, times - party.to_json().get(key, 0)) for key, times in given.items()}
