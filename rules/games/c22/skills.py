"""Steps that raise General Skills, and the Specific Skills under them."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Json, Suggest
from rules.engine.names import Name, find_name, normalize_name
from rules.engine.refusals import Refusal
from rules.engine.step import Gate
from rules.engine.words import pluralize
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import POTENTIALS, C22Step, Potential, Sheet, Skill
from rules.games.c22.suggestions import is_listed

RESIST_SKILLS = ("Resist Physical", "Resist Mental")
WEAPON_AND_RESIST_MAX = 3

SkillName = Annotated[Name, Suggest("skills"), Field(title="General Skill")]


def specific_max(skill: str, house: HouseRules) -> int:
    has_fixed_max = normalize_name(skill).startswith("weapon") or find_name(skill, RESIST_SKILLS)
    return WEAPON_AND_RESIST_MAX if has_fixed_max else house.specific_max


class SkillStep(C22Step):
    # Otherwise a player could file every skill under their best Potential.
    gate = Gate.IF_UNUSUAL
    unusual_if = "it adds a General Skill that the game doesn't list under that Potential"

    potential: Potential | None = None

    def find_or_add(self, name: str, sheet: Sheet) -> tuple[str, Skill]:
        if not (known := find_name(name, sheet.skills)):
            if self.potential is None:
                raise Refusal(f"{name} is new to the sheet, so say which Potential it belongs to.")
            return name, Skill(potential=self.potential)
        skill = sheet.skills[known]
        if self.potential not in (None, skill.potential):
            raise Refusal(f"{known} belongs to {skill.potential} on this sheet, not to {self.potential}.")
        return known, skill

    def adds_unlisted(self, name: str, sheet: Sheet) -> bool:
        return not find_name(name, sheet.skills) and not is_listed(name, self.potential)


class RaiseSkill(SkillStep):
    title = "Raise a General Skill"
    wording = "Raise {step.name} by a rank"
    line_fields = ("name",)
    name_fields = (NameField("skill", adds=True, under="potential"),)

    step: Literal["raise_skill"] = "raise_skill"
    name: SkillName

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        name, skill = self.find_or_add(self.name, sheet)
        skill = _one_rank_higher(name, skill, sheet)
        return sheet.pay(1, "skill_points", "A General rank").replace(skills={**sheet.skills, name: skill})

    def is_unusual(self, sheet: Sheet) -> bool:
        return self.adds_unlisted(self.name, sheet)

    @classmethod
    def stand_ins(cls, sheet: Sheet) -> Json:
        return {"potential": POTENTIALS[0]}

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        name, skill = self.find_or_add(self.name, after)
        return f"Raised {name} to {pluralize(skill.ranks, 'rank')}"


class RaiseSpecific(SkillStep):
    """Buys a rank. The nth costs n skill points, and may raise the General Skill by a rank for free."""

    title = "Raise a Specific Skill"
    line_fields = ("skill", "name", "with_general")
    name_fields = (
        NameField("skill", "skill", adds=True, under="potential"),
        NameField("specific", adds=True, within="skill"),
    )

    step: Literal["raise_specific"] = "raise_specific"
    skill: SkillName
    name: Annotated[Name, Suggest("specifics")] = Field(title="Specific Skill")
    with_general: bool = Field(default=False, title="Raise the General Skill too")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        general, skill = self.find_or_add(self.skill, sheet)
        name = find_name(self.name, skill.specifics) or self.name
        ranks, most = skill.specifics.get(name, 0), specific_max(general, house)
        if ranks >= most:
            raise Refusal(
                f"{name} is at {pluralize(ranks, 'rank')}, and Specific Skills of {general} stop at {most}."
            )
        if self.with_general:
            skill = _one_rank_higher(general, skill, sheet)
        skill = skill.replace(specifics={**skill.specifics, name: ranks + 1})
        sheet = sheet.pay(ranks + 1, "skill_points", f"Rank {ranks + 1}")
        return sheet.replace(skills={**sheet.skills, general: skill})

    def is_unusual(self, sheet: Sheet) -> bool:
        return self.adds_unlisted(self.skill, sheet)

    def describe(self) -> str:
        if self.with_general:
            return f"Raise {self.name} by a rank, and {self.skill} with it"
        return f"Raise {self.name} ({self.skill}) by a rank"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        general, skill = self.find_or_add(self.skill, after)
        name = find_name(self.name, skill.specifics) or self.name
        ranks = pluralize(skill.specifics[name], "rank")
        if self.with_general:
            return f"Raised {name} to {ranks}, and {general} to {skill.ranks}"
        return f"Raised {name} ({general}) to {ranks}"


def _one_rank_higher(name: str, skill: Skill, sheet: Sheet) -> Skill:
    cap = sheet.potentials[skill.potential]
    if skill.ranks >= cap:
        limit = "the most that" if skill.ranks == cap else "more than"
        raise Refusal(
            f"{name} is at {pluralize(skill.ranks, 'rank')}, {limit} {skill.potential} {cap} allows. "
            f"Raise {skill.potential} to {skill.ranks + 1} first."
        )
    return skill.replace(ranks=skill.ranks + 1)
