"""The steps worth offering that need nothing typed."""

from collections.abc import Iterator

from rules.engine.step import AnyStep
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.purchases import AddBox, AddDetail, RaiseAbility, SplitHarm
from rules.games.fallen_empire.sheet import FREE_ABILITIES, FREE_BOXES, FREE_HARM, MUNDANE_ABILITIES, Sheet
from rules.games.fallen_empire.suggestions import unbought_details


def candidates(sheet: Sheet, house: HouseRules) -> Iterator[AnyStep]:
    yield from (RaiseAbility(ability=ability) for ability in FREE_ABILITIES)
    for ability in MUNDANE_ABILITIES:
        yield from (AddDetail(ability=ability, name=name) for name in unbought_details(ability, sheet))
    yield from (AddBox(track=track) for track in FREE_BOXES)
    yield from (SplitHarm(severity=severity) for severity in FREE_HARM)
