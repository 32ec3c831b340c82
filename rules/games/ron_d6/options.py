"""An open advancement: which of its options are taken, and how much of each is left."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.engine.refusals import Refusal
from rules.engine.words import join_words, pluralize
from rules.games.ron_d6.house_rules import HouseRules

OPTIONS_PER_ADVANCEMENT = 2
SKILL_RANKS_PER_OPTION = 3
# Skills are counted in specialization ranks. One skill rank costs this many.
SKILL_RANK_COST = 3


class Option(StrEnum):
    ATTRIBUTES = "attributes"
    SKILLS = "skills"
    POWERS = "powers"
    TALENT = "talent"

    def allowance(self, house: HouseRules) -> int:
        return {
            Option.ATTRIBUTES: house.attribute_pips,
            Option.SKILLS: SKILL_RANKS_PER_OPTION * SKILL_RANK_COST,
            Option.POWERS: house.powers_per_advancement,
            Option.TALENT: 1,
        }[self]

    def in_words(self, amount: int) -> str:
        if self is Option.SKILLS:
            return ranks_in_words(amount, "skill rank")
        return pluralize(
            amount, {Option.ATTRIBUTES: "pip", Option.POWERS: "power", Option.TALENT: "talent"}[self]
        )


def ranks_in_words(amount: int, whole_rank: str) -> str:
    ranks, rest = divmod(amount, SKILL_RANK_COST)
    parts = ((ranks, whole_rank), (rest, "specialization rank"))
    return join_words(pluralize(number, name) for number, name in parts if number)


@dataclass(frozen=True)
class Advancement:
    class_skill_left: int = 0
    # What is left of each option that has been taken.
    left: Mapping[Option, int] = field(default_factory=dict)
    # Each (skill, specialization) that has risen; the specialization is None for the skill itself.
    raised: frozenset[tuple[str, str | None]] = frozenset()

    def use(self, option: Option, house: HouseRules, amount: int = 1) -> "Advancement":
        allowance = option.allowance(house)
        if not allowance:
            raise Refusal(f"This campaign's house rules have no {option} option.")
        if option not in self.left and len(self.left) == OPTIONS_PER_ADVANCEMENT:
            raise Refusal(
                f"An advancement has two options, and this one has {join_words(self.left)}. "
                f"Take one back to choose {option}."
            )
        left = self.left.get(option, allowance)
        if not left:
            raise Refusal(f"The {option} option gives {option.in_words(allowance)}, and none is left.")
        if amount > left:
            raise Refusal(f"The skills option has only {option.in_words(left)} left, too little for a skill.")
        return Advancement(self.class_skill_left, {**self.left, option: left - amount}, self.raised)

    def use_class_skill(self, amount: int) -> "Advancement":
        if not self.class_skill_left:
            raise Refusal("This advancement has no Class Skill ranks left.")
        if amount > self.class_skill_left:
            left = Option.SKILLS.in_words(self.class_skill_left)
            raise Refusal(f"The Class Skill ranks have only {left} left, too little for a skill.")
        return replace(self, class_skill_left=self.class_skill_left - amount)

    def record_raise(self, skill: str, specialization: str | None, house: HouseRules) -> "Advancement":
        if any(name == skill and (other is None) != (specialization is None) for name, other in self.raised):
            raise Refusal(f"One advancement can't raise both {skill} and a specialization of it.")
        if house.one_rank_each and (skill, specialization) in self.raised:
            raise Refusal(f"By house rule, {specialization or skill} can rise only once in an advancement.")
        return replace(self, raised=self.raised | {(skill, specialization)})

    def left_to_pick(self) -> list[str]:
        parts = [option.in_words(left) for option, left in self.left.items() if left]
        if untaken := OPTIONS_PER_ADVANCEMENT - len(self.left):
            parts.append("a second option" if untaken == 1 else "two options")
        if self.class_skill_left:
            whole = self.class_skill_left >= SKILL_RANK_COST
            words = ranks_in_words(self.class_skill_left, "Class Skill rank")
            parts.append(words if whole else f"{words} for a Class Skill")
        return parts
