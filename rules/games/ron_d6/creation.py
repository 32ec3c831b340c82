"""Making a character: the stages, and the sheet's totals beside what the GM gives a new one."""

from rules.engine.budgets import BudgetLine
from rules.engine.die_codes import PIPS_PER_DIE, DieCode
from rules.engine.sheet_stages import SheetStage
from rules.engine.words import pluralize
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import Sheet

DICE, HIGHEST = "Attribute dice", "Highest attribute"
SKILLS, SPECIALIZATIONS = "Skill ranks", "Specialization ranks"
POWERS, TALENTS = "Powers", "Talent points, less drawbacks"

STAGES = (
    SheetStage(
        key="attributes",
        title="Attributes",
        text="What your character is good at by nature. You roll these dice, and three pips make a die.",
        parts=("attributes", "class_attribute"),
        budgets=(DICE, HIGHEST),
    ),
    SheetStage(
        key="skills",
        title="Skills",
        text="Each rank adds 1D to an attribute. With Agility 3D, an Agility skill can have 3 ranks.",
        parts=("skills",),
        budgets=(SKILLS, SPECIALIZATIONS),
    ),
    SheetStage(
        key="traits",
        title="Powers and traits",
        text="What sets your character apart, for better and worse. A drawback's points pay for talents.",
        parts=("powers", "talents", "drawbacks"),
        budgets=(POWERS, TALENTS),
    ),
)


def is_veteran(sheet: Sheet) -> bool:
    return sheet.rank != RANKS[0]


def _pips(dice: int | None) -> int | None:
    return None if dice is None else dice * PIPS_PER_DIE


def _write_pips(pips: int) -> str:
    return pluralize(pips, "pip") if 0 < pips < PIPS_PER_DIE else str(DieCode(pips))


def budgets(sheet: Sheet, house: HouseRules) -> list[BudgetLine]:
    pips = [code.total_pips for code in sheet.attributes.values()]
    skills = sheet.skills.values()
    talents = sum(talent.points for talent in sheet.talents.values())
    drawbacks = sum(drawback.points for drawback in sheet.drawbacks.values())
    return [
        BudgetLine(DICE, sum(pips), _pips(house.starting_attribute_dice), _write_pips),
        BudgetLine(HIGHEST, max(pips), _pips(house.starting_attribute_max), _write_pips, is_ceiling=True),
        BudgetLine(SKILLS, sum(skill.ranks for skill in skills), house.starting_skill_ranks),
        BudgetLine(
            SPECIALIZATIONS,
            sum(sum(skill.specializations.values()) for skill in skills),
            house.starting_specialization_ranks,
        ),
        BudgetLine(POWERS, len(sheet.powers), house.starting_powers),
        BudgetLine(TALENTS, talents - drawbacks, house.starting_talent_points),
    ]
