"""The Editor's steps: the end of a game session, the end of an Issue, and XP by hand."""

from typing import Literal

from pydantic import Field

from rules.engine.numbers import Amount
from rules.games.four_color_hack.hero_dice import LARGEST, SIZES, SMALLEST, Size, larger
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import HeroStep, Sheet

SESSION_XP = 1
ISSUE_XP = 2
BONUS_XP = {None: 0, "d4": 1, "d6": 1, "d8": 1, "d10": 2, "d12": 2, "d16": 2, "d20": 3}


class EndingStep(HeroStep):
    wording = "{step.title}{step.bonus_suffix}"
    gm_only = True

    bonus_die: Size | None = Field(
        default=None,
        title="Highest Bonus Hero Die",
        description="A d4 to a d8 adds 1 XP, a d10 to a d16 adds 2, and a d20 adds 3.",
    )

    def end(self, sheet: Sheet, *awards: int) -> Sheet:
        """Return the sheet after the game session ends. The bonus XP is added to each award."""
        return sheet.replace(
            xp=sheet.xp + sum(award + BONUS_XP[self.bonus_die] for award in awards),
            may_rename_idiom=True,
            may_rearrange=True,
            may_spend_dice=False,
        )

    @property
    def bonus_suffix(self) -> str:
        return f", with a bonus {self.bonus_die}" if self.bonus_die else ""


class EndSession(EndingStep):
    title = "Give end-of-session XP"

    step: Literal["end_session"] = "end_session"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return self.end(sheet, SESSION_XP)

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Earned {after.xp - before.xp} XP for the game session{self.bonus_suffix}"


class EndIssue(EndingStep):
    """Replaces EndSession for the game session that ends an Issue."""

    title = "Give end-of-Issue awards"

    step: Literal["end_issue"] = "end_issue"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        awards = (ISSUE_XP, SESSION_XP) if house.issue_adds_to_session else (ISSUE_XP,)
        return _grow_improvement_die(self.end(sheet, *awards).replace(issues=sheet.issues + 1), house)

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Earned {after.xp - before.xp} XP for finishing an Issue{self.bonus_suffix}"


def _grow_improvement_die(sheet: Sheet, house: HouseRules) -> Sheet:
    if sheet.improvement_die == LARGEST:
        sheet = sheet.with_loose_dice(LARGEST)
    elif sheet.improvement_die:
        return sheet.replace(improvement_die=larger(sheet.improvement_die))
    new_die = SMALLEST if house.improvement_die_restarts else SIZES[min(sheet.issues, len(SIZES)) - 1]
    return sheet.replace(improvement_die=new_die)


class AwardXp(HeroStep):
    title = "Award XP"
    wording = "Award {step.xp} XP"
    done_wording = "Earned {step.xp} XP"
    gm_only = True
    for_whole_party = False

    step: Literal["award_xp"] = "award_xp"
    xp: Amount = Field(title="XP")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return sheet.replace(xp=sheet.xp + self.xp)
