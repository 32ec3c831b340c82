"""Making a hero: the stages, and the sheet's totals beside what the Editor gives a new one."""

from rules.engine.budgets import BudgetLine
from rules.engine.sheet_stages import SheetStage
from rules.engine.words import pluralize
from rules.games.four_color_hack.hero_dice import SMALLEST, worth
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Sheet

ABILITIES, HIGHEST, BODY_AND_SPIRIT = "Total of ability scores", "Highest ability", "Body and Spirit"
POWERS, IDIOMS, SKILLS = "Total worth of powers", "Idioms", "Skills"

STAGES = (
    SheetStage(
        key="abilities",
        title="Abilities",
        text="You try to roll under these scores on a d20, so higher is better.",
        parts=("abilities", "body", "spirit"),
        budgets=(ABILITIES, HIGHEST, BODY_AND_SPIRIT),
    ),
    SheetStage(
        key="powers",
        title="Powers",
        text="Give each power a die, and group the powers that share a limitation.",
        parts=("containers",),
        budgets=(POWERS,),
    ),
    SheetStage(
        key="idioms",
        title="Idioms and skills",
        text="Who your hero is, with the mask on or off.",
        parts=("idioms", "skills"),
        budgets=(IDIOMS, SKILLS),
    ),
)


def is_veteran(sheet: Sheet) -> bool:
    return sheet.level > 1 or sheet.issues > 0


def budgets(sheet: Sheet, house: HouseRules) -> list[BudgetLine]:
    scores = sheet.abilities.values()
    dice = [die for container in sheet.containers.values() for die in container.powers.values()]
    return [
        BudgetLine(ABILITIES, sum(scores), house.starting_ability_total),
        BudgetLine(HIGHEST, max(scores), house.starting_ability_max, is_ceiling=True),
        BudgetLine(BODY_AND_SPIRIT, sheet.body + sheet.spirit, house.starting_body_and_spirit),
        BudgetLine(
            POWERS,
            worth(*dice),
            house.starting_power_worth,
            lambda count: pluralize(count, SMALLEST),
            unspent=worth(*sheet.hand),
        ),
        BudgetLine(IDIOMS, len(sheet.idioms), house.starting_idioms),
        BudgetLine(SKILLS, len(sheet.skills), house.starting_skills),
    ]
