"""A C22 sheet in a player's words, as plain data for pages, histories and the GM's screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.facts import DerivedFact, Fact
from rules.engine.names import sorted_by_name
from rules.engine.screen_lines import ScreenLine, listed, scored
from rules.engine.words import pluralize
from rules.games.c22.cards import CARDS, Card
from rules.games.c22.deck_stats import average, spread
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import POTENTIALS, Effect, Sheet
from rules.games.c22.skills import specific_max


@dataclass(frozen=True)
class Line:
    """One row of a skill tree: a General or a Specific Skill."""

    # The `Fact.group` under which it is listed.
    group: str
    name: str
    ranks: int
    cap: int

    @property
    def ranks_left(self) -> int:
        return max(0, self.cap - self.ranks)

    @property
    def ranks_in_words(self) -> str:
        return pluralize(self.ranks, "rank")


@dataclass(frozen=True)
class Branch:
    general: Line
    specifics: list[Line]


@dataclass(frozen=True)
class Tree:
    potential: str
    score: int
    branches: list[Branch]


@dataclass(frozen=True)
class StyleBlock:
    name: str
    effects: list[tuple[Fact, Effect]]


@dataclass(frozen=True)
class SheetLayout:
    trees: list[Tree]
    styles: list[StyleBlock]
    # Every card of the pack, and whether the deck holds it.
    all_cards: list[tuple[Card, bool]]
    average: str
    spread: str


def trees(sheet: Sheet, house: HouseRules) -> list[Tree]:
    by_potential = {potential: Tree(potential, sheet.potentials[potential], []) for potential in POTENTIALS}
    for name, skill in sorted_by_name(sheet.skills):
        tree, cap = by_potential[skill.potential], specific_max(name, house)
        specifics = [
            Line(f"{name} ›", specific, ranks, cap) for specific, ranks in sorted_by_name(skill.specifics)
        ]
        tree.branches.append(
            Branch(Line(f"{tree.potential} skill", name, skill.ranks, tree.score), specifics)
        )
    return list(by_potential.values())


def _effect_fact(style: str, name: str, effect: Effect) -> Fact:
    return Fact(f"{style} Effect", name, f"+{effect.influence}, {pluralize(effect.duration, 'turn')}")


def style_blocks(sheet: Sheet) -> list[StyleBlock]:
    return [
        StyleBlock(
            style, [(_effect_fact(style, name, effect), effect) for name, effect in sorted_by_name(effects)]
        )
        for style, effects in sorted_by_name(sheet.styles)
    ]


def sheet_layout(sheet: Sheet, house: HouseRules) -> SheetLayout:
    return SheetLayout(
        trees(sheet, house),
        style_blocks(sheet),
        [(card, code in sheet.deck) for code, card in CARDS.items()],
        average(sheet.deck),
        spread(sheet.deck),
    )


def facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield Fact("", "Level", str(sheet.level))
    for tree in trees(sheet, house):
        yield Fact("Potential", tree.potential, str(tree.score))
        for branch in tree.branches:
            for line in (branch.general, *branch.specifics):
                yield Fact(line.group, line.name, line.ranks_in_words)
    for style in style_blocks(sheet):
        yield Fact("Style", style.name)
        yield from (fact for fact, _ in style.effects)
    yield from (Fact("Card", CARDS[code].name) for code in sheet.deck)
    yield DerivedFact("", "Deck average", average(sheet.deck))
    yield DerivedFact("", "Deck spread", spread(sheet.deck))
    yield DerivedFact("", "Recovery", str(sheet.recovery))
    yield Fact("", "Skill points", str(sheet.skill_points))
    yield Fact("", "Card upgrades", str(sheet.card_upgrades))
    yield Fact("", "Potential raises", str(sheet.potential_raises))


def chat_facts(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    yield from (fact for fact in facts(sheet, house) if not fact.group)
    yield from (Fact("Potentials", name, str(sheet.potentials[name])) for name in POTENTIALS)
    for tree in trees(sheet, house):
        for branch in tree.branches:
            specifics = ", ".join(f"{line.name} {line.ranks}" for line in branch.specifics)
            ranks = f"{branch.general.ranks} ({specifics})" if specifics else str(branch.general.ranks)
            yield Fact(f"{tree.potential} skills", branch.general.name, ranks)
    for style in style_blocks(sheet):
        effects = "; ".join(f"{fact.name} {fact.value}" for fact, _ in style.effects)
        yield Fact("Styles", style.name, f"({effects})" if effects else "")
    yield from (Fact("Deck", symbol, ranks) for symbol, ranks in ranks_by_suit(sheet).items())


def ranks_by_suit(sheet: Sheet) -> dict[str, str]:
    cards = [CARDS[code] for code in sheet.deck]
    symbols = dict.fromkeys(card.symbol for card in cards)
    return {symbol: " ".join(card.rank for card in cards if card.symbol == symbol) for symbol in symbols}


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
