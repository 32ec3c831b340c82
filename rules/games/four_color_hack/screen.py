"""A hero's sheet as lines for the Editor's screen."""

from collections.abc import Iterator

from rules.engine.screen_lines import ScreenLine, listed, scored
from rules.games.four_color_hack.display import sheet_layout
from rules.games.four_color_hack.hero_dice import dice_in_words
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Sheet


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    layout = sheet_layout(sheet, house)
    yield ScreenLine("", "XP", str(sheet.xp))
    yield ScreenLine("", "Issues ended", str(sheet.issues))
    yield ScreenLine("", "Dice in hand", dice_in_words(sheet.hand) or "none")
    yield from (scored("Abilities", name, score) for name, score in layout.abilities)
    for skill, ability in sheet.skills.items():
        score = sheet.abilities[ability]
        yield ScreenLine("Skills", skill, f"{ability} {score}", score)
    for panel in layout.containers:
        yield from (listed("Powers", power.name, power.value, "power") for power in panel.powers)
        yield listed("Containers", panel.name, panel.limitation)
    yield from (listed("Idioms", idiom) for idiom in sheet.idioms)
