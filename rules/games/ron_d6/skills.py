"""Steps that raise skills and specializations, paid for by the skills option or Class Skill ranks."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Json, Suggest
from rules.engine.names import Name, find_name, require_name
from rules.engine.refusals import Refusal
from rules.engine.step import Gate
from rules.engine.words import pluralize
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import SKILL_RANK_COST, Advancement, Option
from rules.games.ron_d6.sheet import ATTRIBUTES, MAX_RANKS, AttributeName, RonStep, Sheet, Skill
from rules.games.ron_d6.suggestions import is_listed

SkillName = Annotated[Name, Suggest("skills"), Field(title="Skill")]


class SkillStep(RonStep):
    # Without this gate, a player could put every new skill under their best attribute.
    gate = Gate.IF_UNUSUAL
    unusual_if = "it adds a skill that the game doesn't list under that attribute"

    attribute: AttributeName | None = None
    class_skill: bool = Field(default=False, title="Use Class Skill ranks")

    def find_or_add(self, name: str, sheet: Sheet) -> tuple[str, Skill]:
        attribute = self.attribute and require_name(self.attribute, sheet.attributes, "attribute")
        if not (known := find_name(name, sheet.skills)):
            if attribute is None:
                raise Refusal(f"{name} is new to the sheet, so say which attribute it belongs to.")
            return name, Skill(attribute=attribute)
        skill = sheet.skills[known]
        if attribute not in (None, skill.attribute):
            raise Refusal(f"{known} belongs to {skill.attribute} on this sheet, not to {attribute}.")
        return known, skill

    def pay_for_rank(
        self, amount: int, name: str, skill: Skill, sheet: Sheet, house: HouseRules
    ) -> Advancement:
        """Return the advancement after paying for a rank from the skills option or the Class Skill ranks."""
        if not self.class_skill:
            return sheet.open_advancement().use(Option.SKILLS, house, amount)
        advancement = sheet.open_advancement().use_class_skill(amount)
        if skill.attribute != sheet.class_attribute:
            raise Refusal(
                f"Class Skill ranks are for skills of {sheet.class_attribute}, "
                f"and {name} belongs to {skill.attribute}."
            )
        return advancement

    def adds_unlisted(self, name: str, sheet: Sheet) -> bool:
        return not find_name(name, sheet.skills) and not is_listed(name, self.attribute)

    @property
    def payment_suffix(self) -> str:
        return " with Class Skill ranks" if self.class_skill else ""


class RaiseSkill(SkillStep):
    title = "Raise a skill"
    wording = "Raise {step.name} by a rank{step.payment_suffix}"
    line_fields = ("name", "class_skill")
    name_fields = (
        NameField("attribute", "attribute"),
        NameField("skill", adds=True, under="attribute"),
    )

    step: Literal["raise_skill"] = "raise_skill"
    name: SkillName

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        name, skill = self.find_or_add(self.name, sheet)
        advancement = self.pay_for_rank(SKILL_RANK_COST, name, skill, sheet, house).record_raise(
            name, None, house
        )
        _check_maximum(name, skill.ranks)
        _check_cap(name, skill.ranks, skill.attribute, sheet)
        skill = skill.replace(ranks=skill.ranks + 1)
        return sheet.replace(advancement=advancement, skills={**sheet.skills, name: skill})

    def is_unusual(self, sheet: Sheet) -> bool:
        return self.adds_unlisted(self.name, sheet)

    @classmethod
    def stand_ins(cls, sheet: Sheet) -> Json:
        return {"attribute": ATTRIBUTES[0]}

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        name, skill = self.find_or_add(self.name, after)
        return f"Raised {name} to {after.score(skill)}{self.payment_suffix}"


class RaiseSpecialization(SkillStep):
    title = "Raise a specialization"
    wording = "Raise {step.skill} ({step.name}) by a rank{step.payment_suffix}"
    line_fields = ("skill", "name", "class_skill")
    name_fields = (
        NameField("attribute", "attribute"),
        NameField("skill", "skill", adds=True, under="attribute"),
        NameField("specialization", adds=True, within="skill"),
    )

    step: Literal["raise_specialization"] = "raise_specialization"
    skill: SkillName
    name: Name = Field(title="Specialization")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        skill_name, skill = self.find_or_add(self.skill, sheet)
        name = find_name(self.name, skill.specializations) or self.name
        ranks = skill.specializations.get(name, 0)
        advancement = self.pay_for_rank(1, skill_name, skill, sheet, house).record_raise(
            skill_name, name, house
        )
        _check_maximum(name, ranks)
        if house.cap_specializations:
            _check_cap(name, ranks, skill.attribute, sheet)
        skill = skill.replace(specializations={**skill.specializations, name: ranks + 1})
        return sheet.replace(advancement=advancement, skills={**sheet.skills, skill_name: skill})

    def is_unusual(self, sheet: Sheet) -> bool:
        return self.adds_unlisted(self.skill, sheet)

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        skill_name, skill = self.find_or_add(self.skill, after)
        name = find_name(self.name, skill.specializations) or self.name
        score = after.score(skill, skill.specializations[name])
        return f"Raised {skill_name} ({name}) to {score}{self.payment_suffix}"


def rank_step(skill: str, specialization: str | None, attribute: str | None, class_skill: bool) -> SkillStep:
    if specialization:
        return RaiseSpecialization(
            skill=skill, name=specialization, attribute=attribute, class_skill=class_skill
        )
    return RaiseSkill(name=skill, attribute=attribute, class_skill=class_skill)


def _check_maximum(name: str, ranks: int) -> None:
    if ranks >= MAX_RANKS:
        raise Refusal(f"{name} is at {ranks} ranks, and nothing rises past {MAX_RANKS}.")


def _check_cap(name: str, ranks: int, attribute: str, sheet: Sheet) -> None:
    code = sheet.attributes[attribute]
    if ranks >= code.dice:
        limit = "the most that" if ranks == code.dice else "more than"
        raise Refusal(
            f"{name} is at {pluralize(ranks, 'rank')}, {limit} {attribute} {code} allows. "
            f"Raise {attribute} to {ranks + 1}D first."
        )
