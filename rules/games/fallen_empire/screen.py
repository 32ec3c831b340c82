"""A Fallen Empire sheet as lines for the GM's screen. Tracks and harm are left to the marks."""

from collections.abc import Iterator

from rules.engine.screen_lines import ScreenLine, listed, scored
from rules.engine.words import label_for_key
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    yield ScreenLine("", "Points", str(sheet.points))
    if sheet.soul:
        yield ScreenLine("", "Soul", str(sheet.soul))
    yield from (scored("Abilities", label_for_key(key), points) for key, points in sheet.abilities.items())
    for ability, details in sheet.details.items():
        yield from (listed("Details", name, ability, "detail") for name in details)
    yield from (listed("Magic Paths", name, kind="path") for name in sheet.paths)
    yield from (listed("Traits", name, kind="trait") for name in sheet.traits)
    yield from (listed("Allies", name, f"enemy: {enemy}") for name, enemy in sheet.allies.items())
