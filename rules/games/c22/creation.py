"""Making a character: the stages, and what a sheet has beside what its level gives."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.budgets import BudgetLine
from rules.engine.sheet_stages import SheetStage
from rules.games.c22.cards import CARDS, Card
from rules.games.c22.deck_stats import Comparison, compare
from rules.games.c22.display import style_blocks, trees
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.levels import LEVELS_PER_RAISE, SKILL_POINTS_PER_LEVEL
from rules.games.c22.sheet import STARTING_DECK, Effect, Sheet, Skill
from rules.games.c22.styles import MAX_DURATION, MAX_INFLUENCE, duration_price, influence_price

POTENTIALS, SKILL_POINTS, CARD_UPGRADES = "Potentials", "Skill points", "Card upgrades"

STAGES = (
    SheetStage(
        key="potentials",
        title="Potentials",
        text="What your character could become. A General Skill can rise only as far as its Potential.",
        parts=("potentials",),
        budgets=(POTENTIALS,),
    ),
    SheetStage(
        key="skills",
        title="Skills and Styles",
        text="A General rank costs 1 point, and a Specific Skill's ranks cost 1, 2 and 3. "
        "You keep the points that you don't spend here.",
        parts=("skills", "styles"),
        budgets=(SKILL_POINTS,),
    ),
    SheetStage(
        key="deck",
        title="Deck",
        text="You draw from these cards in play. Most characters begin with them as they are.",
        parts=("deck",),
        budgets=(CARD_UPGRADES,),
    ),
)


@dataclass(frozen=True)
class SheetFormLayout:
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


def budgets(sheet: Sheet, house: HouseRules) -> list[BudgetLine]:
    """Return what the sheet has used of all that its level gives, so a veteran is judged as one."""
    styles = sum(max(1, sum(map(_effect_price, style.values()))) for style in sheet.styles.values())
    gained, source = sheet.level - 1, f"level {sheet.level} gives {{}}"
    return [
        BudgetLine(
            POTENTIALS,
            sum(sheet.potentials.values()),
            house.starting_potentials + sheet.level // LEVELS_PER_RAISE * house.potentials_per_raise,
            unspent=sheet.potential_raises * house.potentials_per_raise,
            source=source,
        ),
        BudgetLine(
            SKILL_POINTS,
            sum(map(_skill_price, sheet.skills.values())) + styles,
            house.starting_skill_points + gained * SKILL_POINTS_PER_LEVEL,
            unspent=sheet.skill_points,
            source=source,
        ),
        # A deck has no history, so each card that isn't in the starting deck counts as one upgrade.
        BudgetLine(
            CARD_UPGRADES,
            len(set(sheet.deck) - set(STARTING_DECK)),
            house.starting_card_upgrades + gained * house.upgrades_per_level,
            unspent=sheet.card_upgrades,
            source=f"{source}, plus Jokers and gifts" if gained else source,
            is_judged=not gained,
        ),
    ]


def with_starting_balances(sheet: Sheet, house: HouseRules) -> Sheet:
    left = {line.name: line.left for line in budgets(sheet.with_empty_balances(), house)}
    return sheet.replace(skill_points=left[SKILL_POINTS], card_upgrades=left[CARD_UPGRADES])


def sheet_form_layout(sheet: Sheet, house: HouseRules) -> SheetFormLayout:
    return SheetFormLayout(list(CARDS.values()), compare(STARTING_DECK, sheet.deck))


def cap_warnings(sheet: Sheet, house: HouseRules) -> Iterator[str]:
    # No upgrade takes a card out without putting one in, and a deck without its low cards draws higher.
    if len(sheet.deck) < len(STARTING_DECK):
        yield f"The deck has {len(sheet.deck)} cards; the fewest is {len(STARTING_DECK)}."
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
