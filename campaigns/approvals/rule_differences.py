"""Where an imported character's house rules differ from its campaign's."""

from typing import NamedTuple

from campaigns.characters.models import Character
from rules.engine.house_rules import ABSENT, RuleValues


class RuleDifference(NamedTuple):
    title: str
    # Every value that it had in the file, since a rule that was later changed back still affected the sheet.
    there: list[str]
    here: str


def rule_differences(character: Character) -> list[RuleDifference]:
    ours = {rule.key: rule for rule in character.campaign.ruleset.house.describe()}
    theirs = {key: RuleValues(key, title, values) for key, title, values in character.imported_rules}
    differences = []
    for key, rule in (ours | theirs).items():
        here = ours[key].value if key in ours else ABSENT
        there = theirs[key].values if key in theirs else [ABSENT]
        if there != [here]:
            differences.append(RuleDifference(rule.title, there, here))
    return differences
