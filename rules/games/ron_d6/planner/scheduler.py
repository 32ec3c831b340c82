"""Fit pips and ranks into the fewest advancements, by branch and bound.

Being further along never hurts, since filler can replace any step. So only advancements that do as much as
they can are tried, most urgent work first, and a lower bound prunes most of those.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.die_codes import PIPS_PER_DIE
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import OPTIONS_PER_ADVANCEMENT
from rules.games.ron_d6.planner.lower_bounds import RemainingWork, SearchState
from rules.games.ron_d6.planner.requirements import RankGoal, Requirements
from rules.games.ron_d6.sheet import MAX_RANKS, Sheet


class BudgetExhausted(Exception):
    """The search has reached its work limit."""


@dataclass
class Budget:
    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise BudgetExhausted


class ScheduledAdvancement(NamedTuple):
    """The goal's pips and ranks in one advancement, and the number of options that they leave unused."""

    pips: tuple[str, ...]
    ranks: tuple[RankGoal, ...]
    spare_options: int


class Scheduler(RemainingWork):
    def __init__(self, start: Sheet, required: Requirements, house: HouseRules) -> None:
        super().__init__(start, required, house)
        # The states that can't finish in time. The limit only ever falls, so they never will.
        self.failed: set[SearchState] = set()

    def find_schedule(
        self, limit: int, budget: Budget, state: SearchState | None = None
    ) -> list[ScheduledAdvancement] | None:
        """Return a schedule of at most `limit` advancements, or None if there is none."""
        state = state or self.initial_state
        budget.spend(len(self.rank_goals) + len(self.attributes) + 8)
        if state in self.failed or not self.may_finish(state, limit):
            return None
        if state.taken >= self.required.advancements and not any(
            (*state.pips, *state.ranks, *state.other_options)
        ):
            return []
        for scheduled, after in self._next_advancements(state, limit, budget):
            if (rest := self.find_schedule(limit, budget, after)) is not None:
                return [scheduled, *rest]
        self.failed.add(state)
        return None

    def _next_advancements(
        self, state: SearchState, limit: int, budget: Budget
    ) -> Iterator[tuple[ScheduledAdvancement, SearchState]]:
        pool = self.class_pools[state.taken]
        per_skill = self.advancements_per_skill(state.ranks, 0)
        left = limit - state.taken

        def urgency(index: int) -> tuple[bool, bool, int, int]:
            needed = per_skill[self.rank_goals[index].skill, self.is_class_skill[index]]
            return needed < left, self.is_class_skill[index], -needed, -state.ranks[index]

        order = sorted((index for index, ranks in enumerate(state.ranks) if ranks), key=urgency)
        for pips in self._pip_choices(state, order, budget):
            totals = self.pip_totals(pips)
            if pool and self.house.cap_specializations and totals[self.class_attribute or ""] < PIPS_PER_DIE:
                continue
            given = _pips_added(self.attributes, state.pips, pips)
            room = {index: self._max_gain(index, state.ranks[index], totals) for index in order}
            for allowance in (self.allowance, 0):
                for raised in self._maximal_rank_sets(room, allowance, allowance + pool, budget):
                    ranks = tuple(left - raised.count(index) for index, left in enumerate(state.ranks))
                    uses_option = sum(self.rank_costs[index] for index in raised) > pool or not all(
                        self.is_class_skill[index] for index in raised
                    )
                    spare_options = OPTIONS_PER_ADVANCEMENT - bool(given) - uses_option
                    scheduled = ScheduledAdvancement(
                        given, tuple(self.rank_goals[index] for index in raised), spare_options
                    )
                    other_options = _use_spare_options(state.other_options, spare_options)
                    yield scheduled, SearchState(state.taken + 1, pips, ranks, other_options)

    def _pip_choices(self, state: SearchState, order: list[int], budget: Budget) -> Iterator[tuple[int, ...]]:
        """Yield each possible count of the pips still needed after one more advancement."""
        seen = set()
        for pips in self._assign_pips(state, state.pips, self.house.attribute_pips, order, budget):
            if pips not in seen:
                seen.add(pips)
                yield pips
        # Giving no pips only helps with Class Skill ranks. Otherwise those with pips can always come first.
        if any(state.pips) and any(self.is_class_skill) and any(self.class_pools[state.taken :]):
            yield state.pips

    def _assign_pips(
        self, state: SearchState, pips: tuple[int, ...], number: int, order: list[int], budget: Budget
    ) -> Iterator[tuple[int, ...]]:
        """Yield each way to assign `number` pips: one blocking die at a time, then the rest in any order."""
        budget.spend(len(order) + 4)
        if not (number and any(pips)):
            yield pips
            return
        totals = self.pip_totals(pips)
        unfinished = [name for name, left in zip(self.attributes, pips, strict=True) if left]
        for name in self._blocking_attributes(state, order, totals) or unfinished[:1]:
            at = self.attributes.index(name)
            given = min(number, pips[at], PIPS_PER_DIE - totals[name] % PIPS_PER_DIE)
            after = (*pips[:at], pips[at] - given, *pips[at + 1 :])
            yield from self._assign_pips(state, after, number - given, order, budget)

    def _blocking_attributes(self, state: SearchState, order: list[int], totals: dict[str, int]) -> list[str]:
        """Return the attributes whose next die lifts a cap: partial dice first, then most dice to go."""
        dice: Counter[str] = Counter()
        for index in order:
            rank_goal = self.rank_goals[index]
            if missing := self.missing_dice(rank_goal, state.ranks[index], totals):
                dice[rank_goal.attribute] = max(dice[rank_goal.attribute], len(missing))
        attribute = self.class_attribute
        if attribute and totals[attribute] < PIPS_PER_DIE <= self.required.pips[attribute]:
            dice[attribute] = MAX_RANKS
        return sorted(dice, key=lambda name: (not totals[name] % PIPS_PER_DIE, -dice[name]))

    def _max_gain(self, index: int, left: int, totals: dict[str, int]) -> int:
        """Return how many ranks a rank goal could gain in this advancement."""
        rank_goal = self.rank_goals[index]
        room = left - len(self.missing_dice(rank_goal, left, totals))
        return min(room, 1) if self.house.one_rank_each else room

    def _maximal_rank_sets(
        self,
        room: dict[int, int],
        option_left: int,
        total_left: int,
        budget: Budget,
        skipped: frozenset[int] = frozenset(),
    ) -> Iterator[tuple[int, ...]]:
        """Yield each set of ranks that leaves room for no more. Only Class Skills can pass `option_left`."""
        budget.spend(len(room) + 2)
        room = {
            index: ranks
            for index, ranks in room.items()
            if ranks
            and self.rank_costs[index]
            <= (total_left if self.is_class_skill[index] else min(option_left, total_left))
        }
        if not room:
            yield ()
        for index in room:
            if index in skipped:
                continue
            skill, cost = self.rank_goals[index].skill, self.rank_costs[index]
            rest = {
                other: ranks - (other == index)
                for other, ranks in room.items()
                if self.rank_costs[other] == cost or self.rank_goals[other].skill != skill
            }
            from_option = 0 if self.is_class_skill[index] else cost
            for more in self._maximal_rank_sets(
                rest, option_left - from_option, total_left - cost, budget, skipped
            ):
                yield index, *more
            skipped |= {index}


def _pips_added(names: list[str], before: tuple[int, ...], after: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(name for name, old, new in zip(names, before, after, strict=True) for _ in range(old - new))


def _use_spare_options(other_options: tuple[int, int], spare_options: int) -> tuple[int, int]:
    """Return the powers and talent options still needed. A single spare goes to whichever needs more."""
    more, fewer = sorted(other_options, reverse=True)
    return max(more - (spare_options > 0), 0), max(fewer - (spare_options > 1), 0)
