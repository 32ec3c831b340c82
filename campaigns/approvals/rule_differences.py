"""Where an imported character's house rules differ from its campaign's."""

from itertools import groupby
from typing import NamedTuple

from campaigns.characters.models import Character
from rules.engine.house_rules import describe_house_rules


class RuleDifference(NamedTuple):
    title: str
    # Every value that it had in the file, since a rule that was later changed back still affected the sheet.
    there: list[str]
    here: str


def rule_differences(character: Character) -> list[RuleDifference]:
    ruleset = character.campaign.ruleset
    theirs = [
        describe_house_rules(character.campaign.system.read_house_rules(values))
        for values in character.imported_rules
    ]
    return [
        RuleDifference(ours.title, [value for value, _ in groupby(rule.value for rule in rules)], ours.value)
        for ours, *rules in zip(describe_house_rules(ruleset.house), *theirs, strict=True)
        if any(rule.value != ours.value for rule in rules)
    ]
