"""The level-up: choices first, and then dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.dice import Die, RolledStep
from rules.engine.model import Json, Model
from rules.engine.names import Name, OneOf, require_new_name
from rules.engine.refusals import Malformed, Problem, Refusal
from rules.engine.words import join_words, pluralize
from rules.games.four_color_hack.abilities import ABILITIES, D20, Abilities, Ability
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.rolls import (
    TOTALS,
    AbilityOdds,
    AbilityRoll,
    Choices,
    Outcome,
    Rolls,
    TotalRoll,
    totals_raised_by,
)
from rules.games.four_color_hack.sheet import Sheet

SKIPS_FOR_A_SKILL = 2


class NewSkill(Model):
    name: Name = Field(title="New skill")
    ability: Ability = Field(title="Skill's ability")


@dataclass(frozen=True)
class ChoosingLayout:
    level: int
    price: int
    choices: Choices
    odds: list[AbilityOdds]
    totals: list[tuple[str, int]]

    @property
    def second_roll_is_unused(self) -> bool:
        """Whether no ability that could rise is being rolled twice, though at least one could be."""
        dice = {odds.dice for odds in self.odds if odds.chance}
        return dice == {1}


class LevelUp(RolledStep[Sheet, HouseRules]):
    title = "Level up"
    name_fields = (NameField("skill", "skill.name", adds=True, under="skill.ability"),)

    step: Literal["level_up"] = "level_up"
    d8: Annotated[str, OneOf(*TOTALS)] = Field(title="The total that gets the d8")
    twice: Ability | None = Field(default=None, title="The ability to roll twice")
    skip: Abilities | None = Field(default=None, title="Rolls to give up")
    skill: NewSkill | None = None
    rolls: Rolls

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        paid = sheet.pay(sheet.level_price, "xp", f"Level {sheet.level + 1}")
        self._check_choices()
        self._check_rolls()
        if self.skill:
            require_new_name(self.skill.name, sheet.skills, "skill")
            paid = paid.replace(skills={**sheet.skills, self.skill.name: self.skill.ability})
        outcome = self.rolled_layout(sheet, house)
        return paid.replace(
            level=outcome.level,
            abilities={roll.ability: roll.after for roll in outcome.abilities},
            may_spend_dice=True,
            **{roll.total: roll.after for roll in outcome.totals},
        )

    @property
    def choices(self) -> Choices:
        return Choices(self.d8, self.twice, self.skip or ())

    def _check_choices(self) -> None:
        skip = self.choices.skip
        if self.skill and len(skip) != SKIPS_FOR_A_SKILL:
            raise Refusal(
                f"A new skill takes the rolls of exactly {SKIPS_FOR_A_SKILL} abilities, "
                f"and you give up {len(skip) or 'none'}."
            )
        if skip and not self.skill:
            raise Refusal(
                f"Rolls are only given up for a new skill. Name one, or roll for {join_words(skip)}."
            )
        if self.twice in skip:
            raise Refusal(f"{self.twice} can't be both given up and rolled twice. Roll another one twice.")

    def _check_rolls(self) -> None:
        for ability in ABILITIES:
            expected, rolled = self.choices.d20s(ability), len(self.rolls.of(ability))
            if rolled != expected:
                raise Refusal(
                    f"With these choices {ability} gets {pluralize(expected, 'roll')}, not {rolled}."
                )

    def rolled_layout(self, before: Sheet, house: HouseRules) -> Outcome:
        """Return the outcome of the rolls. `apply` uses it too, so the page and the sheet always agree."""
        abilities = [AbilityRoll(name, before.abilities[name], self.rolls.of(name)) for name in ABILITIES]
        totals = []
        for total in TOTALS:
            die, face = ("d8", self.rolls.d8) if total == self.d8 else ("d6", self.rolls.d6)
            risen = [
                roll.ability
                for roll in abilities
                if roll.rises and total in totals_raised_by(roll.ability, house)
            ]
            totals.append(TotalRoll(total, getattr(before, total), die, face, risen))
        return Outcome(before.level + 1, abilities, totals)

    def describe_choices(self) -> str:
        if self.skill is None:
            return self.title
        skipped = join_words(self.choices.skip)
        return f"Level up with the skill {self.skill.name} in place of the rolls for {skipped}"

    def describe(self) -> str:
        rolls = [
            f"{ability} {' and '.join(map(str, faces))}"
            for ability in ABILITIES
            if (faces := self.rolls.of(ability))
        ]
        skill = f" with the skill {self.skill.name}" if self.skill else ""
        return (
            f"Level up{skill}, rolling {', '.join(rolls)}, "
            f"{self.rolls.d8} on {self.d8.capitalize()}'s d8 and {self.rolls.d6} on the d6"
        )

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        outcome = self.rolled_layout(before, house)
        skill = f", and learned the skill {self.skill.name}" if self.skill else ""
        abilities = [(roll.ability, f"to {roll.after}") for roll in outcome.abilities if roll.rises]
        totals = [
            (roll.total.capitalize(), f"by {roll.after - roll.before}")
            for roll in outcome.totals
            if roll.after > roll.before
        ]
        rises = [
            f"{name} {amount}" if index else f"{name} rose {amount}"
            for index, (name, amount) in enumerate([*abilities, *totals])
        ]
        return f"Reached level {outcome.level}{skill}. {join_words(rises) or 'No score rose'}"

    @classmethod
    def occasion(cls, sheet: Sheet) -> str:
        return f"level {sheet.level + 1}"

    @classmethod
    def dice(cls, choices: Json) -> list[Die]:
        chosen = Choices.from_input(choices)
        d20s = [
            Die(key, f"{ability} second d20" if again else f"{ability} d20", D20)
            for ability in ABILITIES
            for again, key in enumerate(chosen.die_keys(ability))
        ]
        d8_total, d6_total = ("Spirit", "Body") if chosen.d8 == "spirit" else ("Body", "Spirit")
        return [*d20s, Die("d8", f"{d8_total} d8", 8), Die("d6", f"{d6_total} d6", 6)]

    @classmethod
    def arrange_rolls(cls, choices: Json, faces: Mapping[str, int]) -> Json:
        chosen = Choices.from_input(choices)
        d20s = {ability: [faces[key] for key in chosen.die_keys(ability)] for ability in ABILITIES}
        return d20s | {"d8": faces["d8"], "d6": faces["d6"]}

    @classmethod
    def require_free_choices(cls, choices: Json, sheet: Sheet, house: HouseRules) -> None:
        if cls.choosing_layout(sheet, house, choices).second_roll_is_unused:
            raise Malformed(cls.title, [Problem(("twice",), "is yours to choose, for free")])

    @classmethod
    def choosing_layout(cls, sheet: Sheet, house: HouseRules, choices: Json) -> ChoosingLayout:
        chosen = Choices.from_input(choices)
        odds = [
            AbilityOdds(name, sheet.abilities[name], chosen.d20s(name), totals_raised_by(name, house))
            for name in ABILITIES
        ]
        totals = [(total, getattr(sheet, total)) for total in TOTALS]
        return ChoosingLayout(sheet.level + 1, sheet.level_price, chosen, odds, totals)
