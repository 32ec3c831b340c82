"""Totals for checking a starting sheet: what it has, compared with what its level gives."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.facts import Fact
from rules.games.c22.cards import CARDS, Card
from rules.games.c22.deck_stats import Comparison, compare
from rules.games.c22.display import style_blocks, trees
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.levels import LEVELS_PER_RAISE, SKILL_POINTS_PER_LEVEL
from rules.games.c22.sheet import (
    STARTING_DECK,
    STARTING_POTENTIALS,
    STARTING_SKILL_POINTS,
    Effect,
    Sheet,
    Skill,
)
from rules.games.c22.styles import MAX_DURATION, MAX_INFLUENCE, duration_price, influence_price


@dataclass(frozen=True)
class Total:
    name: str
    used: int
    unspent: int
    given: int
    # Card upgrades have no cap, because Jokers and gifts come on top of a level's.
    has_cap: bool = True

    @property
    def held(self) -> int:
        return self.used + self.unspent


@dataclass(frozen=True)
class SheetFormLayout:
    level: int
    totals: list[Total]
    all_cards: list[Card]
    deck: Comparison


def _sum_to(number: int) -> int:
    return number * (number + 1) // 2


def _skill_price(skill: Skill) -> int:
    """Return the least that the skill can have cost: each Specific rank may bring a free General rank."""
    specifics = skill.specifics.values()
    return sum(map(_sum_to, specifics)) + max(0, skill.ranks - sum(specifics))


def _effect_price(effect: Effect) -> int:
    """Return what the Effect cost, ignoring anything past a cap, which has no price."""
    influences = range(1, min(effect.influence, MAX_INFLUENCE) + 1)
    durations = range(2, min(effect.duration, MAX_DURATION) + 1)
    return 1 + sum(map(influence_price, influences)) + sum(map(duration_price, durations))


def _totals(sheet: Sheet, house: HouseRules) -> list[Total]:
    styles = sum(max(1, sum(map(_effect_price, style.values()))) for style in sheet.styles.values())
    raises = sheet.level // LEVELS_PER_RAISE
    return [
        Total(
            "Potentials",
            used=sum(sheet.potentials.values()),
            unspent=sheet.potential_raises * house.potentials_per_raise,
            given=sum(STARTING_POTENTIALS.values()) + raises * house.potentials_per_raise,
        ),
        Total(
            "Skill points",
            used=sum(map(_skill_price, sheet.skills.values())) + styles,
            unspent=sheet.skill_points,
            given=STARTING_SKILL_POINTS + (sheet.level - 1) * SKILL_POINTS_PER_LEVEL,
        ),
        # A deck has no history, so each card that isn't in the starting deck counts as one upgrade.
        Total(
            "Card upgrades",
            used=len(set(sheet.deck) - set(STARTING_DECK)),
            unspent=sheet.card_upgrades,
            given=(sheet.level - 1) * house.upgrades_per_level,
            has_cap=False,
        ),
    ]


def totals(sheet: Sheet, house: HouseRules) -> Iterator[Fact]:
    for total in _totals(sheet, house):
        suffix = "" if total.has_cap else ", plus Jokers and gifts"
        unspent = f" + {total.unspent} unspent" if total.unspent else ""
        yield Fact(
            "", f"{total.name} (level {sheet.level} gives {total.given}{suffix})", f"{total.used}{unspent}"
        )


def sheet_form_layout(sheet: Sheet, house: HouseRules) -> SheetFormLayout:
    return SheetFormLayout(
        sheet.level, _totals(sheet, house), list(CARDS.values()), compare(STARTING_DECK, sheet.deck)
    )


def cap_warnings(sheet: Sheet, house: HouseRules) -> Iterator[str]:
    for total in _totals(sheet, house):
        if total.has_cap and total.held > total.given:
            yield f"{total.name} come to {total.held}; level {sheet.level} gives {total.given}."
    yield from _skills_past_caps(sheet, house)
    for style in style_blocks(sheet):
        for fact, effect in style.effects:
            name = f"{fact.name} ({style.name})"
            if effect.influence > MAX_INFLUENCE:
                yield f"{name} has Influence +{effect.influence}; the most is +{MAX_INFLUENCE}."
            if effect.duration > MAX_DURATION:
                yield f"{name} lasts {effect.duration} turns; the most is {MAX_DURATION}."


def _skills_past_caps(sheet: Sheet, house: HouseRules) -> Iterator[str]:
    for tree in trees(sheet, house):
        for branch in tree.branches:
            general = branch.general
            if general.ranks > general.cap:
                yield f"{general.name} has {general.ranks_in_words}; {tree.potential} allows {general.cap}."
            for line in branch.specifics:
                if line.ranks > line.cap:
                    yield f"{line.name} ({general.name}) has {line.ranks_in_words}; the most is {line.cap}."
