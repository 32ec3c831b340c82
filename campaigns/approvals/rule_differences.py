"""Where an imported character's house rules differ from its campaign's."""

from itertools import groupby
from typing import NamedTuple

from campaigns.characters.models import Character

ABSENT = "absent"


class RuleDifference(NamedTuple):
    title: str
    # Every value that it had in the file, since a rule that was later changed back still affected the sheet.
    there: list[str]
    here: str


def rule_differences(character: Character) -> list[RuleDifference]:
    campaign = character.campaign
    houses = [campaign.ruleset.house, *map(campaign.system.read_house_rules, character.imported_rules)]
    versions = [{rule.key: rule for rule in house.describe()} for house in houses]
    differences = []
    for key, title in {rule.key: rule.title for rules in versions for rule in rules.values()}.items():
        here, *there = (rules[key].value if key in rules else ABSENT for rules in versions)
        if any(value != here for value in there):
            differences.append(RuleDifference(title, [value for value, _ in groupby(there)], here))
    return differences
