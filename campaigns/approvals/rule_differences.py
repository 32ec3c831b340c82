"""How the house rules that an imported character was played with differ from its campaign's."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.house_rules import ABSENT, NO_SUCH_RULE, BaseHouseRules, RuleValues, values_over_time


class RuleDifference(NamedTuple):
    title: str
    # Every value that it had in the file, since a rule that was later changed back still affected the sheet.
    there: list[str]
    here: str

    @property
    def reads_the_same(self) -> bool:
        """Whether only a formula differs, in a way that a player's words don't show."""
        return set(self.there) == {self.here}


class RuleDifferences(NamedTuple):
    rules: list[RuleDifference]
    # The parts of a game that one side lacks. Their rules aren't in `rules`.
    only_there: list[str]
    only_here: list[str]
    # The rules that differed earlier in the file's history, and are the campaign's by its end.
    earlier: list[RuleDifference]

    @property
    def is_same_game(self) -> bool:
        return not (self.rules or self.only_there or self.only_here)


def compare_rules(imported: Iterable[RuleValues], house: BaseHouseRules, *, for_gm: bool) -> RuleDifferences:
    """Return the differences in a player's words. Where those hide one, a GM is given the formulas."""
    ours, theirs = ({rule.key: rule for rule in each} for each in (values_over_time([house]), imported))
    theirs_at_end = {key for key, rule in theirs.items() if rule.values[-1] != ABSENT}
    found = RuleDifferences([], [], [], [])
    for key, rule in (theirs | ours).items():
        if rule.part and (rule.part in ours) != (rule.part in theirs_at_end):
            if key == rule.part:
                (found.only_here if key in ours else found.only_there).append(rule.title)
            continue
        absent = RuleValues(key, rule.title, [ABSENT], [NO_SUCH_RULE] if rule.part else [])
        there, here = theirs.get(key, absent), ours.get(key, absent)
        if there.values != here.values:
            difference = RuleDifference(rule.title, there.shown, here.shown[0])
            if for_gm and difference.reads_the_same:
                difference = RuleDifference(rule.title, there.values, here.values[0])
            (found.earlier if there.values[-1:] == here.values else found.rules).append(difference)
    return found
