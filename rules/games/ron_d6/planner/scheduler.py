"""Fitting pips and ranks into the fewest advancements, by branch and bound.

Being further along never hurts, since filler can stand in for any step. So only advancements that do all
they can are tried, the most urgent work first, and a lower bound cuts off most of those.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.games.ron_d6.dice import PIPS_PER_DIE
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import OPTIONS_PER_ADVANCEMENT
from rules.games.ron_d6.planner.lower_bounds import State, Workload
from rules.games.ron_d6.planner.requirements import Needs, Track
from rules.games.ron_d6.sheet import MAX_RANKS, Sheet


class OutOfWork(Exception):
    """The search has used its budget."""


@dataclass
class Budget:
    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork


class Turn(NamedTuple):
    """The goal's pips and ranks in one advancement. The options that they leave are spare."""

    pips: tuple[str, ...]
    ranks: tuple[Track, ...]
    spare: int


class Scheduler(Workload):
    def __init__(self, start: Sheet, needs: Needs, house: HouseRules) -> None:
        super().__init__(start, needs, house)
        # The states that can't finish in time. The limit only ever falls, so they never will.
        self.failed: set[State] = set()

    def within(self, limit: int, budget: Budget, state: State | None = None) -> list[Turn] | None:
        """A schedule of at most `limit` advancements, if there is one."""
        state = state or self.first
        budget.spend(len(self.tracks) + len(self.attributes) + 8)
        if state in self.failed or not self.may_finish(state, limit):
            return None
        if state.taken >= self.needs.advancements and not any((*state.pips, *state.ranks, *state.others)):
            return []
        for turn, after in self._turns(state, limit, budget):
            if (rest := self.within(limit, budget, after)) is not None:
                return [turn, *rest]
        self.failed.add(state)
        return None

    def _turns(self, state: State, limit: int, budget: Budget) -> Iterator[tuple[Turn, State]]:
        pool = self.pools[state.taken]
        rounds = self.rounds(state.ranks, 0)
        left = limit - state.taken

        def urgency(index: int) -> tuple[bool, bool, int, int]:
            takes = rounds[self.tracks[index].skill, self.in_class[index]]
            return takes < left, self.in_class[index], -takes, -state.ranks[index]

        order = sorted((index for index, ranks in enumerate(state.ranks) if ranks), key=urgency)
        for pips in self._pip_choices(state, order, budget):
            totals = self.totals(pips)
            if pool and self.house.cap_specializations and totals[self.class_attribute or ""] < PIPS_PER_DIE:
                continue
            given = _spent(self.attributes, state.pips, pips)
            room = {index: self._room(index, state.ranks[index], totals) for index in order}
            for allowance in (self.allowance, 0):
                for raised in self._shares(room, allowance, allowance + pool, budget):
                    ranks = tuple(left - raised.count(index) for index, left in enumerate(state.ranks))
                    uses_option = sum(self.sizes[index] for index in raised) > pool or not all(
                        self.in_class[index] for index in raised
                    )
                    spare = OPTIONS_PER_ADVANCEMENT - bool(given) - uses_option
                    turn = Turn(given, tuple(self.tracks[index] for index in raised), spare)
                    yield turn, State(state.taken + 1, pips, ranks, _take(state.others, spare))

    def _pip_choices(self, state: State, order: list[int], budget: Budget) -> Iterator[tuple[int, ...]]:
        """What may be left of the pips after one advancement."""
        seen = set()
        for pips in self._give(state, state.pips, self.house.attribute_pips, order, budget):
            if pips not in seen:
                seen.add(pips)
                yield pips
        # Otherwise advancements can be reordered so that those with pips come first.
        if any(state.pips) and any(self.in_class) and any(self.pools[state.taken :]):
            yield state.pips

    def _give(
        self, state: State, pips: tuple[int, ...], number: int, order: list[int], budget: Budget
    ) -> Iterator[tuple[int, ...]]:
        """Pips go to one awaited die at a time. Those that lift no cap come last, in any order."""
        budget.spend(len(order) + 4)
        if not (number and any(pips)):
            yield pips
            return
        totals = self.totals(pips)
        short = [name for name, left in zip(self.attributes, pips, strict=True) if left]
        for name in self._awaited(state, order, totals) or short[:1]:
            at = self.attributes.index(name)
            given = min(number, pips[at], PIPS_PER_DIE - totals[name] % PIPS_PER_DIE)
            yield from self._give(
                state, (*pips[:at], pips[at] - given, *pips[at + 1 :]), number - given, order, budget
            )

    def _awaited(self, state: State, order: list[int], totals: dict[str, int]) -> list[str]:
        """The attributes whose next die lifts a cap: any die that is begun, then those with most to go."""
        dice: Counter[str] = Counter()
        for index in order:
            track = self.tracks[index]
            if ahead := self.dice_ahead(track, state.ranks[index], totals):
                dice[track.attribute] = max(dice[track.attribute], len(ahead))
        ours = self.class_attribute
        if ours and totals[ours] < PIPS_PER_DIE <= self.needs.pips[ours]:
            dice[ours] = MAX_RANKS
        return sorted(dice, key=lambda name: (not totals[name] % PIPS_PER_DIE, -dice[name]))

    def _room(self, index: int, left: int, totals: dict[str, int]) -> int:
        """How far a track could rise in this advancement."""
        track = self.tracks[index]
        room = left - len(self.dice_ahead(track, left, totals))
        return min(room, 1) if self.house.one_rank_each else room

    def _shares(
        self,
        room: dict[int, int],
        option: int,
        total: int,
        budget: Budget,
        passed: frozenset[int] = frozenset(),
    ) -> Iterator[tuple[int, ...]]:
        """Each choice of ranks to which none could be added. Only Class Skills can use more than `option`."""
        budget.spend(len(room) + 2)
        room = {
            index: ranks
            for index, ranks in room.items()
            if ranks and self.sizes[index] <= (total if self.in_class[index] else min(option, total))
        }
        if not room:
            yield ()
        for index in room:
            if index in passed:
                continue
            skill, size = self.tracks[index].skill, self.sizes[index]
            rest = {
                other: ranks - (other == index)
                for other, ranks in room.items()
                if self.sizes[other] == size or self.tracks[other].skill != skill
            }
            drawn = 0 if self.in_class[index] else size
            for others in self._shares(rest, option - drawn, total - size, budget, passed):
                yield index, *others
            passed |= {index}


def _spent(names: list[str], before: tuple[int, ...], after: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(name for name, old, new in zip(names, before, after, strict=True) for _ in range(old - new))


def _take(others: tuple[int, int], spare: int) -> tuple[int, int]:
    """Powers and talents are alike here, and a single spare option goes to whichever needs more."""
    more, fewer = sorted(others, reverse=True)
    return max(more - (spare > 0), 0), max(fewer - (spare > 1), 0)
