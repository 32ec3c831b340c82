"""A C22 sheet as lines for the Dealer's screen."""

from collections.abc import Iterator

from rules.engine.screen_lines import ScreenLine, listed, scored
from rules.games.c22.display import ranks_by_suit, style_blocks, trees
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import Sheet


def screen_lines(sheet: Sheet, house: HouseRules) -> Iterator[ScreenLine]:
    yield ScreenLine("", "Skill points", str(sheet.skill_points))
    yield ScreenLine("", "Card upgrades", str(sheet.card_upgrades))
    yield ScreenLine("", "Potential raises", str(sheet.potential_raises))
    for tree in trees(sheet, house):
        yield scored("Potentials", tree.potential, tree.score)
        for branch in tree.branches:
            yield scored("Skills", branch.general.name, branch.general.ranks)
            yield from (
                scored("Skills", f"{branch.general.name} ({line.name})", line.ranks)
                for line in branch.specifics
            )
    for style in style_blocks(sheet):
        yield listed("Styles", style.name, kind="style")
        yield from (listed("Effects", fact.name, fact.value, "effect") for fact, _ in style.effects)
    yield from (listed("Deck", symbol, ranks) for symbol, ranks in ranks_by_suit(sheet).items())
