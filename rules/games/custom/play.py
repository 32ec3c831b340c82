"""A game in play: its close-out, which asks about its awards and balances, its marks and its rolls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pydantic import ConfigDict

from rules.engine.close_out import TICKS, CloseOut
from rules.engine.forms import DefinedForm, field_key, field_schema, group_schema
from rules.engine.formula_rolls import only_adds_dice, roll_in_play
from rules.engine.formulas.parsing import Formula
from rules.engine.marks import Counter, Mark
from rules.engine.model import Json, Model
from rules.engine.numbers import Count
from rules.engine.play_dice import Attempt, Rollable, Rolled
from rules.engine.step import AnyStep
from rules.games.custom.constructs.group import Stat
from rules.games.custom.constructs.roll import plain_formula
from rules.games.custom.constructs.track import TRACK_STYLES
from rules.games.custom.display import shown_members
from rules.games.custom.game import Game
from rules.games.custom.notation import write_number
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.gm_steps import Award, EndSession
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.words import PlayerWords


class Amounts(Model):
    """How many of each award and balance, by its field."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Count]


def close_out(game: Game) -> CloseOut:
    names = {field_key(name): name for name in (*game.awards, *game.points)}
    is_tick = {field_key(name) for name, award in game.awards.items() if award.max_times == 1}
    fields = {
        key: field_schema("boolean", name)
        if key in is_tick
        else field_schema("integer", name, default=0, minimum=0)
        for key, name in names.items()
    }

    def read(typed: object, subject: str) -> Amounts:
        assert isinstance(typed, dict)
        return Amounts.read(
            {key: TICKS.get(text, text) if key in is_tick else text for key, text in typed.items()}, subject
        )

    form = DefinedForm(group_schema(fields), read)
    return CloseOut(
        party=form,
        character=form,
        steps=partial(_awards, names),
        own_answers=_own_answers,
        attendance=[EndSession()],
    )


def _awards(names: Mapping[str, str], party: Amounts, own: Amounts) -> list[AnyStep]:
    answers: list[Json] = [party.to_json(), own.to_json()]
    times = {name: sum(each.get(key, 0) for each in answers) for key, name in names.items()}
    return [Award.read({"name": name, "times": number}, name) for name, number in times.items() if number]


def _own_answers(party: Amounts, steps: Sequence[AnyStep]) -> Json:
    given = {field_key(step.name): step.times for step in steps if isinstance(step, Award)}
    return {key: max(0, times - party.to_json().get(key, 0)) for key, times in given.items()}


def marks(sheet: Sheet, game: Game) -> Iterator[Mark]:
    for name, track in game.tracks.items():
        most = max(0, sheet.values(game).work_out(track.max)) if track.max else None
        start = sheet.values(game).work_out(track.start) if track.start else None
        yield replace(Counter(name, TRACK_STYLES[track.show], most).mark(prefix=""), start=start)


def rollables(sheet: Sheet, game: Game) -> Iterator[Rollable]:
    values = sheet.values(game)
    for group in game.groups.values():
        for stat in shown_members(values, group):
            if formula := plain_formula(stat.roll):
                rating = write_number(group.show, values.score(stat)) if group.has_ratings else ""
                yield Rollable(group.name, stat.name, rating, partial(_roll, values, stat, formula, rating))


def _roll(values: SheetValues, stat: Stat, formula: Formula, rating: str, attempt: Attempt) -> Rolled:
    work_out = partial(values.work_out, formula, stat, score=values.score(stat), value=values.value(stat))
    result = roll_in_play(formula, work_out, attempt, rating)
    if only_adds_dice(formula.root):
        return Rolled(result)
    rule = PlayerWords(values.book, stat.group).exact_number(formula)
    note = f"The total is {rule}." if rule else "The game's own rule gives the total from these dice."
    return Rolled(result.with_note(note))
