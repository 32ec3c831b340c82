"""A Ron D6 sheet as lines for the GM's screen."""

from collections.abc import Iterator

from rules.engine.screen_lines import ScreenLine, listed
from rules.games.ron_d6.display import sheet_layout
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.sheet import Sheet


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    layout = sheet_layout(sheet, house)
    yield ScreenLine("", "Character Points", str(sheet.character_points))
    yield ScreenLine("", "Advancements", str(sheet.advancements))
    yield ScreenLine("", "Strength Damage", str(layout.strength_damage))
    yield ScreenLine("", "Toughness", str(layout.toughness))
    yield ScreenLine("", "Class attribute", sheet.class_attribute or "none")
    for attribute in layout.attributes:
        yield ScreenLine("Attributes", attribute.name, str(attribute.code), attribute.code.total_pips)
        for line in attribute.lines:
            untrained = ("Skills", line.skill) if line.specialization else ("Attributes", attribute.name)
            yield ScreenLine("Skills", line.name, str(line.score), line.score.total_pips, untrained)
    yield from (listed("Powers", name, kind="power") for name in layout.powers)
    yield from (listed("Talents", each.name, each.value, "talent") for each in layout.talents)
    yield from (listed("Drawbacks", each.name, each.value, "drawback") for each in layout.drawbacks)
