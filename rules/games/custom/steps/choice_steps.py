"""A player's steps in a choice: using one of its picks, and giving one back."""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from rules.engine.catalog import NameField
from rules.engine.names import Name, find_name, normalize_name
from rules.engine.refusals import Refusal
from rules.engine.spelling import did_you_mean
from rules.engine.step import Gate, Step
from rules.games.custom.choices import offers, why_not_offered
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Stat
from rules.games.custom.constructs.rule import Rule, times_in_words
from rules.games.custom.gains import features_gained, is_level
from rules.games.custom.game import Game
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.sheet import ChoicePicks, Sheet
from rules.games.custom.steps import bounds
from rules.games.custom.steps.basic_steps import STAT_FIELDS
from rules.games.custom.steps.rule_use import RuleUse
from rules.games.custom.steps.sheet_changes import with_gifts, with_own_value, with_value
from rules.games.custom.typed_stats import find_stat
from rules.games.custom.values import SheetValues

# What a drop calls one of a record's nulls, which are its picks from before Levelbook.
UNNAMED_PICK = "an unnamed pick"


class ChoiceStep(Step[Sheet, Game]):
    has_gate_setting = False
    house_rule_names = {"choice": ("choice",), "group": ("group",)}

    choice: Name
    name: Name

    @abstractmethod
    def rule_use(self, values: SheetValues) -> RuleUse:
        """Return the rule that this step uses, or raise Refusal if the choice or a cap forbids the step."""

    def find_choice(self, book: Rulebook) -> Choice:
        if (choice := book.find_choice(self.choice)) is None:
            cure = did_you_mean(self.choice, book.choices)
            raise Refusal(f"This game has no choice called {self.choice}. {cure}".strip())
        return choice

    def has_own_line(self, before: Sheet, after: Sheet, house: Game) -> bool:
        return bool(self._features(before, after, house))

    def _features(self, before: Sheet, after: Sheet, house: Game) -> str:
        """Return the end of its line, if it brought features or took them away."""
        stat = self.rule_use(was := before.values(house)).stat
        return features_gained(was, after.values(house), [stat] if stat else []).clause

    def gate_on(self, sheet: Sheet, house: Game) -> Gate:
        with suppress(Refusal):
            return self.rule_use(sheet.values(house)).gate
        return Gate.NEVER

    def is_unusual(self, sheet: Sheet) -> bool:
        return find_name(self.name, sheet.stats) is None


class ChoicePick(ChoiceStep):
    title = "Pick in a choice"
    wording = "Pick {step.name} ({step.choice})"
    name_fields = STAT_FIELDS
    line_fields = ("choice", "name")

    step: Literal["pick"] = "pick"
    group: Name | None = None
    under: Name | None = None

    def rule_use(self, values: SheetValues) -> RuleUse:
        choice = self.find_choice(values.book)
        stat = find_stat(values, self.name, self.group, self.under)
        if reason := why_not_offered(values, choice, stat):
            raise Refusal(reason)
        picked = [normalize_name(each) for each in values.choice_picks(choice) if each]
        if picked.count(normalize_name(stat.name)) >= choice.each:
            often = f", {times_in_words(choice.each)}" if choice.each > 1 else ""
            raise Refusal(f"You have picked {stat.name} for {choice.name} already{often}.")
        if not values.choice_count(choice):
            raise Refusal(f"Nothing that you have gives a pick of {choice.name}.")
        if values.picks_left(choice) < 1:
            raise Refusal(f"You have no pick of {choice.name} left.")
        bounds.check_assigned(values, stat)
        old = new = values.value(stat)
        if not choice.record:
            bounds.check_caps(values, stat, new := bounds.value_above(values, stat))
        words = {"old": old, "new": new}
        return RuleUse(values, choice.pick_rule, self.step, stat.name, stat.name, stat, words, choice.name)

    def requirements(self, use: RuleUse) -> list[RuleUse]:
        """Return the uses whose requirements it must meet: the stat's own, then the choice's."""
        own = use.stat and use.stat.own_requirement
        return [replace(use, rule=own), use] if own else [use]

    def check_requirements(self, use: RuleUse) -> None:
        for each in self.requirements(use):
            each.check_requirement()

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        use = self.rule_use(values := sheet.values(house))
        choice, stat, sheet = house.choices[use.choice], use.stat, sheet.before_player_step(house)
        assert stat
        self.check_requirements(use)
        if not choice.record:
            sheet = with_value(sheet, values, stat, use.words["new"])
        picks = sheet.picks | {choice.name: (*sheet.picks.get(choice.name, ()), stat.name)}
        return sheet.replace(picks=picks).known_to_fit(house)

    def describe_done(self, before: Sheet, after: Sheet, house: Game) -> str:
        use, now = self.rule_use(before.values(house)), after.values(house)
        stat, old, new = use.stat, use.words["old"], use.words["new"]
        assert stat
        features = self._features(before, after, house)
        if old == new or not stat.has_ratings or (stat.group.is_list and old <= 0):
            return f"Picked {stat.name} ({use.choice}){features}"
        if is_level(stat):
            return f"Reached {stat.name} {now.rating(stat)}{features}"
        return f"Raised {stat.name} to {now.rating(stat)} ({use.choice}){features}"


class ChoiceDrop(ChoiceStep):
    title = "Give a choice's pick back"
    wording = "Give back {step.name} ({step.choice})"
    name_fields = (NameField("", kind_path=""),)

    step: Literal["drop"] = "drop"

    def rule_use(self, values: SheetValues) -> RuleUse:
        choice = self.find_choice(values.book)
        if choice.swap is None and values.picks_left(choice) >= 0:
            raise Refusal(f"A pick of {choice.name} is for good, so it can't be given back.")
        picks = values.choice_picks(choice)
        picked = find_name(self.name, recorded_names(choice, picks))
        # A record can outlive its stat, and must still make room for another.
        is_gone = picked and choice.record and not values.find_stat(picked)
        stat = None if is_gone else find_stat(values, self.name)
        name = stat.name if stat else str(picked)
        if not (picked or (stat and None in picks and offers(values, choice, stat))):
            raise Refusal(f"You haven't picked {name} for {choice.name}.")
        old = new = values.value(stat) if stat else 0
        if stat:
            bounds.check_assigned(values, stat)
            new = old if choice.record else _value_given_back(values, stat)
        rule, words = choice.swap or Rule(), {"old": old, "new": new}
        return RuleUse(values, rule, self.step, name, f"Giving back {name}", stat, words, choice.name)

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        use = self.rule_use(values := sheet.values(house))
        choice, stat = house.choices[use.choice], use.stat
        sheet = use.paid(sheet.before_player_step(house))
        picks = _without_pick(house, sheet.picks, choice, use.name)
        if stat and not choice.record:
            own_value = use.words["new"] - values.added_amount(stat.name)
            if own_value == 1 and values.granted_by(stat) and not _is_raised_by_a_pick(house, picks, stat):
                # That 1 is the grant's, and must go when the grant does.
                own_value = 0
            sheet = with_own_value(sheet, values, stat, own_value)
        gifts = {name: use.work_out(formula) for name, formula in use.rule.gives.items()}
        return with_gifts(sheet.replace(picks=picks), values, gifts).known_to_fit(house)

    def apply_new(self, sheet: Sheet, house: Game) -> Sheet:
        after = self.apply(sheet, house)
        self.rule_use(sheet.values(house)).check_price(house.gm_title)
        return after

    def describe_done(self, before: Sheet, after: Sheet, house: Game) -> str:
        use = self.rule_use(values := before.values(house))
        choice = house.choices[use.choice]
        if choice.record and use.name not in values.choice_picks(choice):
            return f"Gave back {UNNAMED_PICK} ({use.choice})"
        return f"Gave back {use.name} ({use.choice}){self._features(before, after, house)}"


def recorded_names(choice: Choice, picks: Iterable[str | None]) -> list[str]:
    """Return the name by which each pick is given back. A null has one only in a record."""
    return [name or UNNAMED_PICK for name in picks if name or choice.record]


def _value_given_back(values: SheetValues, stat: Stat) -> int:
    """Return the value one step down, which is the stat's start if it is at the lowest of its `values`."""
    old = values.value(stat)
    new = stat.group.value_below(old)
    if new is None:
        new = min(stat.start, old - 1)
        if new != stat.start:
            raise Refusal(f"{stat.name} is at {values.rating(stat)}, and there is nothing lower.")
    if stat.group.is_list and max(old, values.own_value(stat)) <= 0 and new < stat.group.min:
        raise Refusal(f"You don't have {stat.name}, so you can't give it back.")
    bounds.check_own_minimum(values, stat, new)
    return new


def _without_pick(
    game: Game, picks: dict[str, ChoicePicks], choice: Choice, name: str
) -> dict[str, ChoicePicks]:
    """Return the record without a name's latest pick in a choice, or else without its last null."""
    latest_first = list(reversed(picks[choice.name]))
    latest_first.remove(name if name in latest_first else None)
    picks = picks | {choice.name: tuple(reversed(latest_first))}
    emptied = [] if name in latest_first else [choice.name]
    for among in emptied:
        for other in (game.choices[each] for each in picks if each in game.choices):
            if other.record and other.among == among and name in picks[other.name]:
                picks[other.name] = tuple(each for each in picks[other.name] if each != name)
                emptied.append(other.name)
    return {each: names for each, names in picks.items() if names}


def _is_raised_by_a_pick(game: Game, picks: dict[str, ChoicePicks], stat: Stat) -> bool:
    choices = (game.choices.get(each) for each, names in picks.items() if stat.name in names)
    return any(not (choice and choice.record) for choice in choices)
