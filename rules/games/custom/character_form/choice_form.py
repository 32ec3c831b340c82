"""The character form's part for choices and ticks.

On a starting sheet each choice is filled to its count, but for the picks that the player says are unused. A
record that can change at will has only the picks that are named. In a correction each choice has the picks
that its fields list, and no others.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.forms import FieldNote, field_key, field_schema, group_schema
from rules.engine.model import Json
from rules.engine.numbers import parse_whole_number
from rules.engine.refusals import InvalidValue, Problem
from rules.engine.words import join_words, pluralize
from rules.games.custom.choices import offered_stats
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.display import shown_members
from rules.games.custom.game import Game
from rules.games.custom.sheet import ChoicePicks, Sheet
from rules.games.custom.steps.step_specs import suggesting
from rules.games.custom.unpicked import Matching, held_and_offered
from rules.games.custom.values import SheetValues

CHOICES, TICKS = "choice_picks", "ticked"
# The most picks that the form writes for one choice.
MAX_FILLED = 1000


def pickable_in(choice: Choice) -> str:
    """Return the key of the suggestions that hold what a choice could have given."""
    return f"pickable_{field_key(choice.name)}"


def _choices_in_use(values: SheetValues) -> list[Choice]:
    names = values.choice_counts.keys() | values.picks.keys()
    return [choice for name, choice in values.book.choices.items() if name in names]


def suggestions(game: Game, sheet: Sheet) -> Mapping[str, Sequence[str]]:
    values = sheet.values(game)
    tickable = (
        stat for group in game.groups.values() if group.ticks for stat in shown_members(values, group)
    )
    return {TICKS: [stat.name for stat in tickable]} | {
        pickable_in(choice): [
            stat.name for stat in (offered_stats if choice.record else held_and_offered)(values, choice)
        ]
        for choice in _choices_in_use(values)
    }


class ChoiceLine(NamedTuple):
    """One choice on the form, as the sheet stands so far."""

    key: str
    name: str
    # Such as "2 picks: Stealth and 1 already made".
    summary: str


def choice_lines(sheet: Sheet, game: Game) -> list[ChoiceLine]:
    values = sheet.values(game)
    return [
        ChoiceLine(field_key(each.name), each.name, _summary(values, each))
        for each in _choices_in_use(values)
    ]


def _summary(values: SheetValues, choice: Choice) -> str:
    picks, left = values.choice_picks(choice), values.picks_left(choice)
    count = pluralize(values.choice_count(choice), "pick")
    if picks and not any(picks) and not left:
        return f"{count}, counted as already made"
    parts = [
        name if (times := picks.count(name)) == 1 else f"{name} ×{times}"
        for name in dict.fromkeys(picks)
        if name
    ]
    if None in picks:
        parts.append(f"{picks.count(None)} already made")
    if left > 0:
        parts.append(f"{left} still to use")
    return f"{count}: {join_words(parts)}"


@dataclass(frozen=True)
class ChoiceFields:
    game: Game
    # Whether the form is for a starting sheet, and not a correction.
    is_start: bool

    def _lists_names(self, choice: Choice) -> bool:
        """Return whether a choice's picks are typed. On a starting sheet the rest are matched."""
        return not self.is_start or choice.record or choice in self.game.choices_in_formulas

    def schema(self) -> dict[str, Json]:
        fields = {}
        if choices := {
            field_key(name): self._choice_schema(each) for name, each in self.game.choices.items()
        }:
            fields[CHOICES] = group_schema(choices, "Choices")
        if any(group.ticks for group in self.game.groups.values()):
            fields[TICKS] = suggesting(TICKS, "Ticked", only=True) | {
                "type": "array",
                "items": {"type": "string"},
            }
        return fields

    def _choice_schema(self, choice: Choice) -> Json:
        label = "Picks still unused" if self.is_start else "Other picks, used before Levelbook"
        fields = {"number": field_schema("integer", label, default=0, minimum=0)}
        if self._lists_names(choice):
            row = group_schema(
                {"name": suggesting(pickable_in(choice), "Picked", only=True)}, f"a pick of {choice.name}"
            )
            fields["names"] = field_schema("array", "Picks", items=row)
        return group_schema(fields, choice.name)

    def to_fields(self, values: SheetValues) -> Json:
        fields = {}
        for choice in self.game.choices.values():
            picks = values.choice_picks(choice)
            unused = max(values.picks_left(choice), 0) if values.picks else 0
            names = [{"name": name} for name in picks if name and self._lists_names(choice)]
            fields[field_key(choice.name)] = {
                "number": unused if self.is_start else picks.count(None),
                "names": names,
            }
        return {CHOICES: fields, TICKS: list(values.ticks)}

    def read_ticks(self, base: SheetValues, typed: Json) -> tuple[str, ...]:
        """Return the ticked names, with those that were ticked before in their old order."""
        ticked = typed.get(TICKS, base.ticks)
        return tuple(dict.fromkeys([*(name for name in base.ticks if name in ticked), *ticked]))

    def read_picks(
        self, values: SheetValues, base: SheetValues, typed: Json, problems: list[Problem]
    ) -> dict[str, ChoicePicks]:
        """Return the record of picks for a sheet with these values. Add to `problems` what is wrong."""
        picks = {name: tuple(names) for name, names in base.picks.items()}
        matching = Matching(values)
        in_order = sorted(
            self.game.choices.values(),
            key=lambda each: (not self._lists_names(each), values.is_open_ended(each)),
        )
        for choice in in_order:
            own = typed.get(CHOICES, {}).get(field_key(choice.name))
            try:
                if self.is_start:
                    picks[choice.name] = _filled(values, choice, own or {}, matching)
                elif own is not None:
                    picks[choice.name] = _corrected(base.choice_picks(choice), own)
            except InvalidValue as error:
                problems.append(Problem((CHOICES, field_key(choice.name), "number"), str(error)))
        return {name: names for name, names in picks.items() if names}

    def notes(self, values: SheetValues, typed: Json) -> Iterator[FieldNote]:
        """Yield a question for each choice of a starting sheet that is yet to be answered."""
        for choice in _choices_in_use(values) if self.is_start else ():
            key, picks = field_key(choice.name), values.choice_picks(choice)
            own = typed.get(CHOICES, {}).get(key)
            if None not in picks:
                continue
            if choice in self.game.choices_in_formulas and _is_ambiguous(values, choice, own or {}):
                question = "counts towards other numbers. Add what you picked for it"
                yield FieldNote((CHOICES, key), "", question=question)
            elif own is None:
                question = "may have picks that you haven't used. Check that, and send the form again"
                yield FieldNote((CHOICES, key), "", question=question)


def _is_ambiguous(values: SheetValues, choice: Choice, own: Json) -> bool:
    """Return whether a null in the choice could stand for something on the sheet, and nothing is named."""
    could_be = offered_stats(values, choice) if choice.record else Matching(values).candidates(choice)
    return not _typed_names(own) and len(could_be) > len(list(filter(None, values.choice_picks(choice))))


def _typed_names(own: Json) -> list[str]:
    return [row["name"] for row in own.get("names", ()) if row and "name" in row]


def _typed_number(own: Json) -> int:
    if not 0 <= (number := parse_whole_number(str(own.get("number", 0)))) <= MAX_FILLED:
        raise InvalidValue(f"must be from 0 to {MAX_FILLED:,}")
    return number


def _filled(values: SheetValues, choice: Choice, own: Json, matching: Matching) -> ChoicePicks:
    """Return the typed names, then those that must be this choice's, and a null for each other used pick."""
    count, unused, names = values.choice_count(choice), _typed_number(own), _typed_names(own)
    if values.is_open_ended(choice):
        if unused > (left := max(values.picks_left(choice), 0)):
            raise InvalidValue(f"doesn't add up: {choice.name} has {pluralize(left, 'pick')} left")
        return _all_matched(choice, names, matching)
    if not count:
        return ()
    if unused > count - len(names):
        named = f", with {len(names)} named" if names else ""
        raise InvalidValue(f"doesn't add up: {choice.name} has {pluralize(count, 'pick')} in all{named}")
    if choice.can_change_at_will:
        return tuple(names)
    if (used := count - unused) > MAX_FILLED:
        raise InvalidValue(f"leaves {used:,} picks used, and {MAX_FILLED:,} is the most")
    if not choice.record:
        matching.take(names)
        others = [name for name in matching.candidates(choice) if name not in names]
        if len(others) <= used - len(names) or len(set(others)) == 1:
            matching.take(others := others[: used - len(names)])
            names += others
            if _is_earned(values, choice):
                return tuple(names)
    return (*names, *[None] * (used - len(names)))


def _is_earned(values: SheetValues, choice: Choice) -> bool:
    """Return whether a balance gives the picks, as XP does levels. One that the sheet lacks is then owed."""
    read = (values.book.by_key.get(each.key) for each in choice.count.references) if choice.count else ()
    return any(isinstance(each, Balance) for each in read)


def _all_matched(choice: Choice, names: list[str], matching: Matching) -> ChoicePicks:
    """Return the typed names, then one for each step that the choice could have made and no other did."""
    if choice.record:
        return tuple(names)
    matching.take(names)
    matching.take(others := [name for name in matching.candidates(choice) if name not in names])
    return (*names, *others)


def _corrected(picks: Sequence[str | None], own: Json) -> ChoicePicks:
    """Return the typed picks. If they are the ones that the sheet had, they keep their order."""
    names, nulls = _typed_names(own), _typed_number(own)
    is_unchanged = (names, nulls) == (list(filter(None, picks)), picks.count(None))
    return tuple(picks) if is_unchanged else (*[None] * nulls, *names)
