"""Making a character, who may spend their first points before play or keep them all for it."""

from rules.engine.budgets import BudgetLine
from rules.engine.sheet_stages import SheetStage
from rules.games.fallen_empire.display import total_cost
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet

POINTS = "Points spent"

STAGES = (
    SheetStage(
        key="points",
        title="First points",
        text="You can skip this, and spend your points in play to reveal who you are. "
        "If you spend any here, the GM looks over your sheet first.",
        parts=("abilities", "details", "paths", "traits", "boxes", "harm", "allies"),
        budgets=(POINTS,),
    ),
)


def with_starting_balances(sheet: Sheet, house: HouseRules) -> Sheet:
    return sheet.replace(points=max(0, house.starting_points - total_cost(sheet, house)))


def needs_accepting(sheet: Sheet, house: HouseRules) -> bool:
    return sheet != with_starting_balances(Sheet(), house)


def budgets(sheet: Sheet, house: HouseRules) -> list[BudgetLine]:
    return [BudgetLine(POINTS, total_cost(sheet, house), house.starting_points, unspent=sheet.points)]
