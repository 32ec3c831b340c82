"""The work that remains between a sheet and a goal, and lower bounds on the advancements that it takes."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from rules.engine.die_codes import PIPS_PER_DIE
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import OPTIONS_PER_ADVANCEMENT, SKILL_RANK_COST, Option
from rules.games.ron_d6.planner.requirements import RankGoal, Requirements
from rules.games.ron_d6.ranks import begins_a_class, ranks_above
from rules.games.ron_d6.sheet import Sheet


class SearchState(NamedTuple):
    taken: int
    # Still needed: pips for each attribute, ranks for each rank goal, and powers and talent options.
    pips: tuple[int, ...]
    ranks: tuple[int, ...]
    other_options: tuple[int, int]


class RemainingWork:
    def __init__(self, start: Sheet, required: Requirements, house: HouseRules) -> None:
        self.required, self.house, self.rank_goals = required, house, required.rank_goals
        shortfall = {name: pips - start.attributes[name].total_pips for name, pips in required.pips.items()}
        self.attributes = [name for name in shortfall if shortfall[name]]
        self.class_attribute = start.class_attribute
        # Skills are measured in specialization ranks, and so is each advancement's pool of Class Skill ranks.
        self.allowance = Option.SKILLS.allowance(house)
        self.rank_costs = [1 if each.specialization else SKILL_RANK_COST for each in self.rank_goals]
        granted = house.class_skill_ranks * SKILL_RANK_COST if start.class_attribute else 0
        self.class_pools = [granted * begins_a_class(rank) for rank in ranks_above(start.rank)]
        self.class_pools_before = [0, *accumulate(self.class_pools)]
        self.is_class_skill = [
            bool(granted) and each.attribute == start.class_attribute for each in self.rank_goals
        ]
        powers = ceil(len(required.powers) / house.powers_per_advancement) if required.powers else 0
        ranks = tuple(each.want - each.have for each in self.rank_goals)
        self.initial_state = SearchState(
            0, tuple(shortfall[name] for name in self.attributes), ranks, (powers, len(required.talents))
        )

    def lower_bound(self, most: int, floor: int = 0) -> int:
        """Return a lower bound on the advancements needed, or `most + 1` if `most` are too few."""
        return bisect_left(
            range(most + 1), True, floor, key=lambda limit: self.may_finish(self.initial_state, limit)
        )

    def may_finish(self, state: SearchState, limit: int) -> bool:
        """Return False only if no schedule could finish within `limit` advancements in all."""
        left = limit - state.taken
        if limit < self.required.advancements or left < 0 or not self._has_class_die_in_time(state, limit):
            return False
        pools = self.class_pools[state.taken : limit]
        work = [cost * ranks for cost, ranks in zip(self.rank_costs, state.ranks, strict=True)]
        from_pools = min(
            sum(pools),
            sum(units for units, is_class in zip(work, self.is_class_skill, strict=True) if is_class),
        )
        skills = ceil((sum(work) - from_pools) / self.allowance)
        for (_, is_class_skill), needed in self.advancements_per_skill(
            state.ranks, max(pools, default=0)
        ).items():
            if needed > left:
                return False
            skills = max(skills, needed - is_class_skill * sum(map(bool, pools)))
        options = (ceil(sum(state.pips) / self.house.attribute_pips), skills, *state.other_options)
        fits = max(options) <= left and sum(options) <= OPTIONS_PER_ADVANCEMENT * left
        return fits and self._caps_lift_in_time(state, limit)

    def _has_class_die_in_time(self, state: SearchState, limit: int) -> bool:
        class_pools = self.class_pools[state.taken : limit]
        if not (self.class_attribute and self.house.cap_specializations and any(class_pools)):
            return True
        advancements = class_pools.index(max(class_pools)) + 1
        pips = self.pip_totals(state.pips)[self.class_attribute] + advancements * self.house.attribute_pips
        return min(pips, self.required.pips[self.class_attribute]) >= PIPS_PER_DIE

    def advancements_per_skill(self, ranks: tuple[int, ...], pool: int) -> Counter[tuple[str, bool]]:
        """Return the advancements that each skill needs, as it can't rise along with its specializations."""
        work: Counter[tuple[str, bool, int]] = Counter()
        longest: Counter[tuple[str, bool, int]] = Counter()
        for rank_goal, is_class, cost, left in zip(
            self.rank_goals, self.is_class_skill, self.rank_costs, ranks, strict=True
        ):
            if left:
                key = rank_goal.skill, is_class, cost
                work[key] += cost * left
                longest[key] = max(longest[key], left * self.house.one_rank_each)
        needed: Counter[tuple[str, bool]] = Counter()
        for key, units in work.items():
            needed[key[:2]] += max(longest[key], ceil(units / (self.allowance + pool * key[1])))
        return needed

    def _caps_lift_in_time(self, state: SearchState, limit: int) -> bool:
        """Return whether capped ranks could be bought in time, if their attribute got every pip."""
        totals = self.pip_totals(state.pips)
        blocked: Counter[tuple[str, int]] = Counter()
        for rank_goal, cost, left in zip(self.rank_goals, self.rank_costs, state.ranks, strict=True):
            for die in self.missing_dice(rank_goal, left, totals):
                ranks = min(left, rank_goal.want - die + 1)
                blocked[rank_goal.attribute, die] += cost * ranks
                if (
                    self.house.one_rank_each
                    and self._earliest_with_dice(state, totals[rank_goal.attribute], die) + ranks > limit
                ):
                    return False
        for (attribute, die), units in blocked.items():
            earliest = min(self._earliest_with_dice(state, totals[attribute], die), limit)
            pools = self.class_pools_before[limit] - self.class_pools_before[earliest]
            if units > self.allowance * (limit - earliest) + pools * (attribute == self.class_attribute):
                return False
        return True

    def _earliest_with_dice(self, state: SearchState, pips: int, die: int) -> int:
        """Return the index of the first advancement in which an attribute could reach `die` dice."""
        return state.taken + ceil((die * PIPS_PER_DIE - pips) / self.house.attribute_pips) - 1

    def missing_dice(self, rank_goal: RankGoal, left: int, totals: dict[str, int]) -> range:
        """Return the dice that a rank goal's attribute must still reach to lift its cap."""
        if not (left and rank_goal.is_capped(self.house)):
            return range(0)
        return range(
            max(totals[rank_goal.attribute] // PIPS_PER_DIE, rank_goal.want - left) + 1,
            rank_goal.want + 1,
        )

    def pip_totals(self, pips: tuple[int, ...]) -> dict[str, int]:
        raised = {
            name: self.required.pips[name] - left for name, left in zip(self.attributes, pips, strict=True)
        }
        return {**self.required.pips, **raised}
