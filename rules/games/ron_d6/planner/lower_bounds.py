"""The work between a sheet and a goal, and lower bounds on the advancements that it takes."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from rules.games.ron_d6.dice import PIPS_PER_DIE
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import OPTIONS_PER_ADVANCEMENT, SKILL_RANK, Option
from rules.games.ron_d6.planner.requirements import Needs, Track
from rules.games.ron_d6.ranks import begins_a_class, ranks_above
from rules.games.ron_d6.sheet import Sheet


class State(NamedTuple):
    taken: int
    # Still to come: pips for each attribute, ranks for each track, and powers and talent options.
    pips: tuple[int, ...]
    ranks: tuple[int, ...]
    others: tuple[int, int]


class Workload:
    def __init__(self, start: Sheet, needs: Needs, house: HouseRules) -> None:
        self.needs, self.house, self.tracks = needs, house, needs.tracks
        short = {name: pips - start.attributes[name].total_pips for name, pips in needs.pips.items()}
        self.attributes = [name for name in short if short[name]]
        self.class_attribute = start.class_attribute
        # Skills are measured in specialization ranks, and so is each advancement's pool of Class Skill ranks.
        self.allowance = Option.SKILLS.allowance(house)
        self.sizes = [1 if track.specialization else SKILL_RANK for track in self.tracks]
        granted = house.class_skill_ranks * SKILL_RANK if start.class_attribute else 0
        self.pools = [granted * begins_a_class(rank) for rank in ranks_above(start.rank)]
        self.pools_before = [0, *accumulate(self.pools)]
        self.in_class = [bool(granted) and track.attribute == start.class_attribute for track in self.tracks]
        powers = ceil(len(needs.powers) / house.powers_per_advancement) if needs.powers else 0
        ranks = tuple(track.want - track.have for track in self.tracks)
        self.first = State(
            0, tuple(short[name] for name in self.attributes), ranks, (powers, len(needs.talents))
        )

    def least(self, most: int, floor: int = 0) -> int:
        """A lower bound on the advancements needed, which is `most + 1` if `most` are too few."""
        return bisect_left(range(most + 1), True, floor, key=lambda limit: self.may_finish(self.first, limit))

    def may_finish(self, state: State, limit: int) -> bool:
        """False only if no schedule could end by the advancement numbered `limit`."""
        left = limit - state.taken
        if limit < self.needs.advancements or left < 0 or not self._has_class_die_in_time(state, limit):
            return False
        pools = self.pools[state.taken : limit]
        work = [size * ranks for size, ranks in zip(self.sizes, state.ranks, strict=True)]
        helped = min(sum(pools), sum(units for units, ours in zip(work, self.in_class, strict=True) if ours))
        skills = ceil((sum(work) - helped) / self.allowance)
        for (_, in_class), rounds in self.rounds(state.ranks, max(pools, default=0)).items():
            if rounds > left:
                return False
            skills = max(skills, rounds - in_class * sum(map(bool, pools)))
        options = (ceil(sum(state.pips) / self.house.attribute_pips), skills, *state.others)
        fits = max(options) <= left and sum(options) <= OPTIONS_PER_ADVANCEMENT * left
        return fits and self._caps_lift_in_time(state, limit)

    def _has_class_die_in_time(self, state: State, limit: int) -> bool:
        pools = self.pools[state.taken : limit]
        if not (self.class_attribute and self.house.cap_specializations and any(pools)):
            return True
        chances = pools.index(max(pools)) + 1
        pips = self.totals(state.pips)[self.class_attribute] + chances * self.house.attribute_pips
        return min(pips, self.needs.pips[self.class_attribute]) >= PIPS_PER_DIE

    def rounds(self, ranks: tuple[int, ...], pool: int) -> Counter[tuple[str, bool]]:
        """How many advancements each skill takes, since it never rises along with its specializations."""
        work: Counter[tuple[str, bool, int]] = Counter()
        longest: Counter[tuple[str, bool, int]] = Counter()
        for track, ours, size, left in zip(self.tracks, self.in_class, self.sizes, ranks, strict=True):
            if left:
                key = track.skill, ours, size
                work[key] += size * left
                longest[key] = max(longest[key], left * self.house.one_rank_each)
        rounds: Counter[tuple[str, bool]] = Counter()
        for key, units in work.items():
            rounds[key[:2]] += max(longest[key], ceil(units / (self.allowance + pool * key[1])))
        return rounds

    def _caps_lift_in_time(self, state: State, limit: int) -> bool:
        """Whether the ranks behind each die fit after it, even if its attribute got every pip."""
        totals = self.totals(state.pips)
        behind: Counter[tuple[str, int]] = Counter()
        for track, size, left in zip(self.tracks, self.sizes, state.ranks, strict=True):
            for die in self.dice_ahead(track, left, totals):
                ranks = min(left, track.want - die + 1)
                behind[track.attribute, die] += size * ranks
                if (
                    self.house.one_rank_each
                    and self._lifted(state, totals[track.attribute], die) + ranks > limit
                ):
                    return False
        for (attribute, die), units in behind.items():
            first = min(self._lifted(state, totals[attribute], die), limit)
            pools = self.pools_before[limit] - self.pools_before[first]
            if units > self.allowance * (limit - first) + pools * (attribute == self.class_attribute):
                return False
        return True

    def _lifted(self, state: State, pips: int, die: int) -> int:
        """The index of the first advancement in which an attribute could have so many dice."""
        return state.taken + ceil((die * PIPS_PER_DIE - pips) / self.house.attribute_pips) - 1

    def dice_ahead(self, track: Track, left: int, totals: dict[str, int]) -> range:
        """The dice that a track still waits for."""
        if not (left and track.is_capped(self.house)):
            return range(0)
        return range(max(totals[track.attribute] // PIPS_PER_DIE, track.want - left) + 1, track.want + 1)

    def totals(self, pips: tuple[int, ...]) -> dict[str, int]:
        raised = {
            name: self.needs.pips[name] - left for name, left in zip(self.attributes, pips, strict=True)
        }
        return {**self.needs.pips, **raised}
