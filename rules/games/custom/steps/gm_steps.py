"""The GM's steps: an award, setting a stat, ending a game session, and renaming what a character added."""

from typing import Annotated, Literal

from rules.engine.names import Name, find_name
from rules.engine.numbers import LARGEST, WholeNumber
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.rename_step import BaseRename
from rules.engine.spelling import did_you_mean
from rules.engine.step import AnySheet, Step
from rules.games.custom.constructs.keys import Rating
from rules.games.custom.gains import features_gained
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import STAT_FIELDS
from rules.games.custom.steps.bounds import check_not_granted
from rules.games.custom.steps.sheet_changes import gains_in_words, with_gifts, with_value
from rules.games.custom.typed_stats import check_new_name, find_stat


class Award(Step[Sheet, Game]):
    title = "Give an award"
    gm_only = True
    discount = True
    house_rule_names = {"name": ("balance", "award")}

    step: Literal["award"] = "award"
    name: Name
    times: Annotated[int, WholeNumber(1, LARGEST)] = 1

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        values = sheet.values(house)
        if balance := find_name(self.name, house.points):
            return with_gifts(sheet.fitted_to(house), values, {balance: self.times})
        if (award := house.awards.get(find_name(self.name, house.awards) or "")) is None:
            cure = did_you_mean(self.name, [*house.points, *house.awards])
            raise Refusal(f"This game has no balance or award called {self.name}. {cure}".strip())
        if award.max_times and self.times > award.max_times:
            raise Refusal(
                f"At most {award.max_times} of “{award.name}” can be given at once, not {self.times}."
            )
        gifts = {name: self.times * values.work_out(formula) for name, formula in award.gives.items()}
        return with_gifts(sheet.fitted_to(house), values, gifts)

    def describe(self) -> str:
        return f"Award “{self.name}”{f' {self.times} times' if self.times > 1 else ''}"

    def describe_with_rules(self, house: Game) -> str:
        balance = find_name(self.name, house.points)
        return f"Award {house.points[balance].amount(self.times)}" if balance else self.describe()

    def describe_done(self, before: Sheet, after: Sheet, house: Game) -> str:
        if balance := find_name(self.name, house.points):
            features = features_gained(before.values(house), after.values(house)).without(balance)
            return f"Earned {house.points[balance].amount(self.times)}{features.clause}"
        award = f"“{find_name(self.name, house.awards)}”{f' (×{self.times})' if self.times > 1 else ''}"
        was, now = before.values(house), after.values(house)
        gains, losses = gains_in_words(was, now), gains_in_words(now, was, sign="")
        if gains:
            return f"Earned {gains}{f', but lost {losses},' if losses else ''} for {award}"
        return f"Lost {losses} for {award}" if losses else f"Got {award}"


class Set(Step[Sheet, Game]):
    title = "Set a stat"
    wording = "Set {step.name} to {step.to}"
    gm_only = True
    for_whole_party = False
    only_on_sheets = True
    name_fields = STAT_FIELDS
    house_rule_names = {"group": ("group",)}

    step: Literal["set"] = "set"
    name: Name
    to: Rating
    group: Name | None = None
    under: Name | None = None

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        values = sheet.values(house)
        stat = find_stat(values, self.name, self.group, self.under)
        check_not_granted(values, stat, self.to)
        return with_value(sheet.fitted_to(house), values, stat, self.to)

    def describe_with_rules(self, house: Game) -> str:
        group = house.group_of(self.name, self.group)
        if group and not group.has_ratings and self.to in (0, 1):
            return f"{'Give' if self.to else 'Take away'} {self.name} ({group.name})"
        # A score depends on the sheet, so the entry's changes give it.
        written = house.rating_without_sheet(self.name, self.group, self.to) if group else ""
        rating = f" to {written}" if written else ""
        return f"Set {self.name}{rating}"

    def describe_done(self, before: Sheet, after: Sheet, house: Game) -> str:
        was, now = before.values(house), after.values(house)
        stat = find_stat(was, self.name, self.group, self.under)
        features = features_gained(was, now, [stat])
        if stat.group.is_list and not self.to and was.has(stat):
            return f"Lost {stat.name} ({stat.group.name}){features.clause_after('lost')}"
        if not stat.has_ratings and self.to == 1:
            return f"Gained {stat.name} ({stat.group.name}){features.clause_after('gained')}"
        return f"Had {stat.name} set to {now.rating(stat, now.value(stat))}{features.clause}"


class EndSession(Step[Sheet, Game]):
    title = "Add a game session played"
    done_wording = "Played a game session"
    gm_only = True
    only_on_sheets = True
    for_whole_party = False
    quiet = True

    step: Literal["end_session"] = "end_session"

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        return sheet.replace(sessions=sheet.sessions + 1)


class Rename(BaseRename):
    """It renames a stat that one character added. `kind` is its group."""

    house_rule_names = {"kind": ("group",)}
    wording = "Rename {step.name} to {step.to}"
    done_wording = "Had {step.name} renamed to {step.to}"

    kind: Name

    def apply(self, sheet: AnySheet, house: Game) -> Sheet:
        assert isinstance(sheet, Sheet)
        stat = find_stat(sheet.values(house), self.name, self.kind)
        if stat.name in house.stats:
            raise Refusal(f"The game lists {stat.name}, so it is renamed for everyone, in the game's editor.")
        if stat.name == self.to or sheet.blocks(self.renaming):
            raise Refusal(f"The sheet has {self.to} already.")
        try:
            check_new_name(house, self.to)
        except InvalidValue as error:
            raise Refusal(f"{self.to} {error}.") from None
        return sheet.fitted_to(house).after(self.renaming)

    @classmethod
    def is_meant_for(cls, sheet: AnySheet) -> bool:
        return isinstance(sheet, Sheet) and bool(sheet.added)
