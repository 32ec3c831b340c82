"""Reading a form that was opened before the game changed, and so may have its old names."""

import re
from dataclasses import dataclass

from django.http import QueryDict

from campaigns.campaign.models import Campaign
from campaigns.common.forms import read_id
from rules.engine.forms import FieldAfter
from rules.engine.house_rules import BaseHouseRules


@dataclass(frozen=True)
class GameChange:
    """The game as a form showed it, and as it is now."""

    old: BaseHouseRules
    new: BaseHouseRules

    @property
    def lines(self) -> list[str]:
        return self.new.describe_change_from(self.old)


def game_change_since(campaign: Campaign, data: QueryDict | None) -> GameChange | None:
    """Return how the game has changed since a form with campaign/rules_seen.html was drawn, if it has."""
    seen = read_id(data.get("rules_seen")) if data else 0
    if not 0 < seen < campaign.house_rules_number:
        return None
    old = campaign.system.read_house_rules(campaign.house_rules_versions.get(number=seen).values)
    return GameChange(old, campaign.ruleset.house)


def with_present_names(
    data: QueryDict | None, change: GameChange | None, field_after: FieldAfter, *, prefix: str
) -> QueryDict | None:
    """Return the data as today's form would have posted it.

    `prefix` is a pattern for how the form's field names begin. `field_after` is given the rest of each name.
    """
    if data is None or change is None:
        return data
    carried, moved, renames = QueryDict(mutable=True), {}, change.new.renames_since(change.old)
    for name, texts in data.lists():
        if start := re.match(prefix, name):
            fields = [field_after(renames, name[start.end() :], text) for text in texts]
            new_name, new_texts = start[0] + fields[0][0], [text for _, text in fields]
        else:
            new_name, new_texts = name, texts
        if new_name == name:
            carried.setlist(name, new_texts)
        else:
            moved[new_name] = new_texts
    # Last, since a removed thing's name may have been given to another.
    for name, texts in moved.items():
        carried.setlist(name, texts)
    return carried
