"""The pips, ranks, powers and talents that a goal requires, for each way of meeting it."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.engine.die_codes import PIPS_PER_DIE, DieCode
from rules.engine.names import find_name, normalize_name
from rules.engine.planning import Impossible
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.planner.goals import DerivedGoal
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import MAX_RANKS, Sheet, Skill, Trait
from rules.games.ron_d6.traits import Drawback, GainTalent

# The largest lifting modifier that one trait can have, in pips.
MAX_LIFTING = 1000


class RankGoal(NamedTuple):
    """A skill, or one specialization of it, that must rise from `have` ranks to `want`."""

    skill: str
    specialization: str | None
    attribute: str
    have: int
    want: int

    def is_capped(self, house: HouseRules) -> bool:
        return self.specialization is None or house.cap_specializations


@dataclass(frozen=True)
class Requirements:
    advancements: int
    # The total pips that each attribute must reach.
    pips: Mapping[str, int]
    rank_goals: tuple[RankGoal, ...]
    powers: tuple[str, ...]
    talents: tuple[GainTalent, ...]

    def with_pips(self, attribute: str, pips: int) -> "Requirements":
        return replace(self, pips={**self.pips, attribute: max(pips, self.pips[attribute])})

    def with_rank_goals(self, rank_goals: Iterable[RankGoal], house: HouseRules) -> "Requirements":
        """Return a copy with these rank goals added or replaced, and the dice that their caps require."""
        rising = {each[:2]: each for each in (*self.rank_goals, *rank_goals) if each.want > each.have}
        pips = dict(self.pips)
        for each in rising.values():
            if each.is_capped(house):
                pips[each.attribute] = max(pips[each.attribute], each.want * PIPS_PER_DIE)
        return replace(self, pips=pips, rank_goals=tuple(rising.values()))


def placeholders(noun: str, taken: Iterable[str]) -> Iterator[str]:
    """Yield unused names for things that the player is free to name."""
    normalized = set(map(normalize_name, taken))
    names = (f"{noun} of your choice {number}" for number in itertools.count(1))
    return (name for name in names if normalize_name(name) not in normalized)


@dataclass(frozen=True)
class GoalAnalysis:
    """A goal, with the sheet and the house rules that it starts from."""

    start: Sheet
    wanted: Sheet
    derived: DerivedGoal
    house: HouseRules

    def base_requirements(self) -> Requirements:
        return Requirements(
            advancements=RANKS.index(self.wanted.rank) - RANKS.index(self.start.rank),
            pips={name: code.total_pips for name, code in self.wanted.attributes.items()},
            rank_goals=(),
            powers=self.wanted.powers[len(self.start.powers) :],
            talents=tuple(self._talents()),
        ).with_rank_goals(self._rank_goals(), self.house)

    def alternatives(self, base: Requirements) -> Iterator[Requirements]:
        """Yield each set of requirements worth trying, starting with those that a player would prefer."""
        for with_damage in self._with_strength_damage(base):
            for with_skills in self._with_unranked_skills(with_damage):
                yield from map(self._with_toughness, self._with_class_die(with_skills))

    def talent_names(self) -> Iterator[str]:
        return placeholders("Talent", [*self.wanted.talents, *self.house.creation_only_talents])

    def unranked_skills(self, required: Requirements) -> dict[str, Skill]:
        """Return the new skills that the goal names without asking for ranks."""
        present = {*self.start.skills, *(rank_goal.skill for rank_goal in required.rank_goals)}
        return {name: skill for name, skill in self.wanted.skills.items() if name not in present}

    def _rank_goals(self) -> Iterator[RankGoal]:
        for name, skill in self.wanted.skills.items():
            yield self._rank_goal(name, None, skill, skill.ranks)
            known = self.start.skills[name].specializations if name in self.start.skills else {}
            for specialization, ranks in skill.specializations.items():
                yield self._rank_goal(
                    name, specialization, skill, ranks if specialization in known else max(ranks, 1)
                )

    def _rank_goal(self, name: str, specialization: str | None, skill: Skill, want: int) -> RankGoal:
        known = self.start.skills.get(name) or Skill(attribute=skill.attribute)
        have = known.specializations.get(specialization, 0) if specialization else known.ranks
        return RankGoal(name, specialization, skill.attribute, have, want)

    def _talents(self) -> Iterator[GainTalent]:
        """Yield the talents to gain. Each drawback needs one, and pairing the largest saves most points."""
        talents = _new_traits_by_points(self.start.talents, self.wanted.talents)
        drawbacks = _new_traits_by_points(self.start.drawbacks, self.wanted.drawbacks)
        names = self.talent_names()
        for talent, drawback in itertools.zip_longest(talents, drawbacks):
            name, trait = talent or (next(names), Trait(points=1))
            step = GainTalent(name=name, points=max(trait.points, 1), lifting=trait.lifting)
            if drawback:
                name, trait = drawback
                taken = Drawback(name=name, points=max(trait.points, 1), lifting=trait.lifting)
                step = step.replace(points=max(step.points, taken.points), drawback=taken)
            yield step

    def _with_strength_damage(self, required: Requirements) -> Iterator[Requirements]:
        """Yield ways to reach the Strength Damage: training, or lifting modifiers on the fewest talents."""
        shortfall = self._lifting_shortfall(required)
        if shortfall <= 0 or not self.derived.strength_damage.total_pips:
            yield required
            return
        yield from self._with_training(required, shortfall)
        talents = list(required.talents)
        for index, talent in enumerate(talents):
            lifting = min(talent.lifting + shortfall, MAX_LIFTING)
            talents[index] = talent.replace(lifting=lifting)
            shortfall -= lifting - talent.lifting
        names = (name for name in self.talent_names() if name not in {talent.name for talent in talents})
        while shortfall > MAX_LIFTING and len(talents) < len(RANKS):
            talents.append(GainTalent(name=next(names), lifting=MAX_LIFTING))
            shortfall -= MAX_LIFTING
        if talents:
            yield from self._with_training(replace(required, talents=tuple(talents)), shortfall)
        if 0 < shortfall <= MAX_LIFTING:
            yield replace(required, talents=(*talents, GainTalent(name=next(names), lifting=shortfall)))

    def _lifting_shortfall(self, required: Requirements) -> int:
        """Return the pips of lifting still needed. Strength Damage is half its dice, rounded up."""
        damage = self.derived.strength_damage.plus(pips=PIPS_PER_DIE - 1).dice
        ranks = sum(rank_goal.want for rank_goal in self._lifting_goals(required))
        traits = sum(
            trait.lifting for trait in (*self.wanted.talents.values(), *self.wanted.drawbacks.values())
        )
        return (2 * damage - 1 - ranks) * PIPS_PER_DIE - required.pips["Strength"] - traits

    def _lifting_goals(self, required: Requirements) -> list[RankGoal]:
        name = find_name("Athletics", self.wanted.skills) or "Athletics"
        skill = self.wanted.skills.get(name) or Skill(attribute="Strength")
        specialization = find_name("Lifting", skill.specializations) or "Lifting"
        rising = {each[:2]: each for each in required.rank_goals}
        unchanged = (self._rank_goal(name, which, skill, 0) for which in (None, specialization))
        return [rising.get(each[:2], each._replace(want=each.have)) for each in unchanged]

    def _with_training(self, required: Requirements, shortfall: int) -> Iterator[Requirements]:
        """Yield each split between Athletics, Lifting and Strength. Lifting is cheapest, so it leads."""
        athletics, lifting = self._lifting_goals(required)
        dice = DieCode(shortfall).plus(pips=PIPS_PER_DIE - 1).dice
        for ranks in range(min(dice, max(MAX_RANKS - athletics.want, 0)) + 1):
            for lifting_ranks in range(min(dice - ranks, max(MAX_RANKS - lifting.want, 0)), -1, -1):
                more = (
                    athletics._replace(want=athletics.want + ranks),
                    lifting._replace(want=lifting.want + lifting_ranks),
                )
                strength = required.pips["Strength"] + shortfall - (ranks + lifting_ranks) * PIPS_PER_DIE
                yield required.with_rank_goals(more, self.house).with_pips("Strength", strength)

    def _with_unranked_skills(self, required: Requirements) -> Iterator[Requirements]:
        """Yield both ways to add skills that need no ranks: a rank, or a cheaper specialization."""
        unranked = self.unranked_skills(required)
        if not unranked:
            yield required
            return
        for specialization in (None, next(placeholders("Specialization", ()))):
            yield required.with_rank_goals(
                (self._rank_goal(name, specialization, unranked[name], 1) for name in unranked), self.house
            )

    def _with_class_die(self, required: Requirements) -> Iterator[Requirements]:
        yield required
        attribute, house = self.start.class_attribute, self.house
        # Class Skill ranks must be used, and if specializations are capped, 0D has no room for any.
        is_needed = house.class_skill_ranks and house.cap_specializations
        if attribute and is_needed and required.pips[attribute] < PIPS_PER_DIE:
            yield required.with_pips(attribute, PIPS_PER_DIE)

    def _with_toughness(self, required: Requirements) -> Requirements:
        """Return a copy with enough Strength. Do it last: by house rule, a full die can lower Toughness."""
        house, least = self.house, self.derived.toughness
        # This many dice still fall short, and one more die with two pips is enough.
        above = least - house.toughness_base - PIPS_PER_DIE
        dice = above // house.toughness_per_die if house.toughness_per_die else 0
        first = max(required.pips["Strength"], dice * PIPS_PER_DIE)
        for pips in range(first, first + 2 * PIPS_PER_DIE):
            if self.start.replace(attributes={"Strength": DieCode(pips)}).toughness(house) >= least:
                return required.with_pips("Strength", pips)
        raise Impossible(f"Toughness can't reach {least}: by house rule, dice of Strength add nothing to it.")


def _new_traits_by_points(known: Mapping[str, Trait], wanted: Mapping[str, Trait]) -> list[tuple[str, Trait]]:
    return sorted((item for item in wanted.items() if item[0] not in known), key=lambda item: -item[1].points)
