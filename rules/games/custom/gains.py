"""What steps brought with them, in words. It is worked out from the sheets on each side of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from rules.engine.announcements import choice_picks_in_words
from rules.engine.names import without
from rules.engine.words import join_words, mid_sentence
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.effects import Column
from rules.games.custom.constructs.group import Stat
from rules.games.custom.notation import write_amount
from rules.games.custom.shown_numbers import shown_derived
from rules.games.custom.values import SheetValues

MAX_IN_A_SENTENCE = 6


@dataclass
class Gains:
    # Such as "Extra Attack".
    things: list[str] = field(default_factory=list)
    lost_things: list[str] = field(default_factory=list)
    # How far each stat and derived number moved, by its name.
    numbers: dict[str, int] = field(default_factory=dict)
    # The notation of each of those numbers, by its name.
    notations: dict[str, str] = field(default_factory=dict)
    # How many more picks each choice has, by its name.
    choice_picks: dict[str, int] = field(default_factory=dict)
    # What each balance earned, such as "2 XP", by its name.
    earned: dict[str, str] = field(default_factory=dict)
    # The stats that have come to be favoured.
    favoured: list[str] = field(default_factory=list)

    def without(self, *names: str) -> "Gains":
        """Return it without these numbers and balances."""
        return replace(self, numbers=without(self.numbers, *names), earned=without(self.earned, *names))

    def without_losses(self) -> "Gains":
        rises = {name: change for name, change in self.numbers.items() if change > 0}
        return replace(self, numbers=rises, lost_things=[])

    def _moved(self, name: str, sign: str) -> str:
        return _amount(name, abs(self.numbers[name]), sign, self.notations[name])

    @property
    def gained(self) -> str:
        """Such as "Extra Attack and 8 hit points"."""
        rises = [self._moved(name, "+") for name, change in self.numbers.items() if change > 0]
        return _some([*self.things, *rises, *self.earned.values()])

    @property
    def lost(self) -> str:
        falls = [self._moved(name, "") for name, change in self.numbers.items() if change < 0]
        return _some([*self.lost_things, *falls])

    @property
    def clause(self) -> str:
        """The end of an entry's line, such as ", and gained Extra Attack", or ""."""
        both = [self.gained and f"gained {self.gained}", self.lost and f"lost {self.lost}"]
        return f", and {', but '.join(filter(None, both))}" if any(both) else ""

    def clause_after(self, verb: str) -> str:
        """Return `clause` for a line that begins with "Gained" or "Lost", without saying that twice."""
        return self.clause.replace(f", and {verb} ", ", and with it ", 1)

    @property
    def in_brief(self) -> str:
        """All of it as a list: "+2 STR, Athletics, 2 Fighter skills to choose"."""
        numbers = [self._moved(name, "+" if change > 0 else "−") for name, change in self.numbers.items()]
        picks = [_picks(count, choice) for choice, count in self.choice_picks.items()]
        lost = [f"no more {each}" for each in self.lost_things]
        favours = [f"favours {_some(self.favoured)}"] if self.favoured else []
        return ", ".join([*numbers, *self.earned.values(), *self.things, *picks, *lost, *favours])


def gains_between(before: SheetValues, after: SheetValues, moved: Collection[Stat] = ()) -> Gains:
    """Return the differences, but for the stats that the steps `moved` and the totals of their groups."""
    gains, was, now = Gains(), before.all_values, after.all_values
    skipped = {stat.name for stat in moved}
    for name in now | was:
        old, new = was.get(name, 0), now.get(name, 0)
        if old == new or name in skipped or not (stat := after.find_stat(name) or before.find_stat(name)):
            continue
        if old <= 0 < new and (stat.group.is_list or (new == 1 and after.granted_by(stat))):
            gains.things.append(f"{name} {after.rating(stat)}" if new > 1 else name)
        elif new <= 0 < old and (stat.group.is_list or (old == 1 and before.granted_by(stat))):
            gains.lost_things.append(name)
        else:
            gains.numbers[name], gains.notations[name] = new - old, stat.group.show
    skipped |= {total.name for stat in moved if (total := total_of(stat, after))}
    _add_derived(gains, before, after, skipped)
    for name, count in after.choice_counts.items():
        if (more := count - before.choice_counts.get(name, 0)) > 0:
            gains.choice_picks[name] = more
    gains.favoured = sorted(after.effects.favoured - before.effects.favoured)
    for name, balance in after.book.points.items():
        if (more := after.points[name] - before.points[name]) > 0:
            is_in_pips = after.book.notation_of(balance) == "die code"
            gains.earned[name] = _amount(name, more, "", "die code") if is_in_pips else balance.amount(more)
    return gains


def _add_derived(gains: Gains, before: SheetValues, after: SheetValues, skipped: Collection[str]) -> None:
    book, has_unset_stats = after.book, bool(after.unassigned_stages)

    def change_in(derived: Derived) -> int:
        if has_unset_stats:
            # Its formula may read stats that aren't set yet.
            return after.added_amount(derived.name) - before.added_amount(derived.name)
        return after.derived(derived) - before.derived(derived)

    told = (each for name, each in book.derived.items() if name not in skipped and each not in book.workings)
    changes = {each: change for each in told if (change := change_in(each))}
    for derived in dict.fromkeys([*shown_derived(after, changes), *shown_derived(before, changes)]):
        name, notation, change = derived.name, book.notation_of(derived), changes[derived]
        if notation != "die":
            gains.numbers[name], gains.notations[name] = change, notation
        elif change > 0:
            # One die takes the place of another, so the difference in their sides says nothing.
            gains.things.append(f"{name} {after.written(derived)}")
        else:
            gains.lost_things.append(f"{name} {before.written(derived)}")


def features_gained(before: SheetValues, after: SheetValues, moved: Collection[Stat] = ()) -> Gains:
    """Return `gains_between` if a level or a thing's effects had a part in them, and otherwise no gains."""
    was, now = before.effects, after.effects
    is_by_effects = was.granted_by.keys() != now.granted_by.keys() or was.added != now.added
    if is_by_effects or any(stat.effects.does_something or is_level(stat) for stat in moved):
        return gains_between(before, after, moved)
    return Gains()


def is_level(stat: Stat) -> bool:
    """Return whether a stat has rows that bring things, as a class has, or stands alone and brings things."""
    effects = stat.effects
    has_rows = any(row > 1 for row in effects.grants.values()) or any(
        isinstance(each, Column) for each in (*effects.adds.values(), *effects.picks.values())
    )
    brings_something = effects.does_something or bool(stat.raise_rule and stat.raise_rule.gives)
    return stat.has_ratings and (has_rows or (stat.group.is_single and brings_something))


def total_of(stat: Stat, values: SheetValues) -> Derived | None:
    """Return the derived number that only adds up a stat's group, as a level adds up classes."""
    for derived in values.book.derived_from_one_group.get(stat.group, ()):
        if values.derived(derived) == sum(map(values.value, values.held(stat.group))):
            return derived
    return None


def _is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us")) and name.replace(" ", "").isalpha()


def _amount(name: str, amount: int, sign: str, notation: str) -> str:
    """Return such as "8 hit points", "+2 STR" or "+1D of Resistance"."""
    if notation == "die code":
        return f"{sign}{write_amount(notation, amount)} of {name}"
    counts_things = sign != "−" and amount > 1 and " " in name and _is_plural(name)
    return f"{amount} {mid_sentence(name)}" if counts_things else f"{sign}{amount} {name}"


def _picks(count: int, choice: str) -> str:
    is_counted = count > 1 and _is_plural(choice)
    return f"{count} {choice} to choose" if is_counted else choice_picks_in_words(count, choice)


def _some(items: Sequence[str]) -> str:
    if len(items) > MAX_IN_A_SENTENCE:
        items = [*items[: MAX_IN_A_SENTENCE - 1], f"{len(items) - MAX_IN_A_SENTENCE + 1} more"]
    return join_words(items)
