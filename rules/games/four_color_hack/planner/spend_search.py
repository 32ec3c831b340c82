"""Search for the times at which to spend dice. A time is a number of Issues since the start.

To cash in the Improvement Die is to spend or split it, so that a new one follows. Few cash-ins matter:
- If a spent die restarts at d4, one long wait gives all that two short ones do. So only the last cash-in
  counts, and one at the start, where spending may be allowed already.
- Otherwise every die is a d20 once there has been an Issue for each size, and a d20 becomes a loose die by
  itself. So only the cash-ins before then count, and the last.
Each schedule is first checked as if a cashed-in die could be kept whole for later. The cheapest that passes
is a lower bound, so a route of that cost is proved cheapest.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.goals import Goal
from rules.engine.planning import MAX_ROUTE_STEPS, TOO_MANY_STEPS, Impossible, RouteEntry
from rules.games.four_color_hack.awards import EndIssue
from rules.games.four_color_hack.hero_dice import LARGEST, SIZES, SMALLEST, smaller, worth
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.planner.dice_allocation import Dice, DiceAllocator, DicePool, can_make
from rules.games.four_color_hack.planner.goals import PowerGoal
from rules.games.four_color_hack.planner.level_schedule import LevelSchedule, LevelScheduler
from rules.games.four_color_hack.sheet import Sheet

# Limits the dice handled in failed schedules. Past it, only those with no cash-in are tried: they never fail.
WORK_LIMIT = 3000
GROWTH_CYCLE = len(SIZES)


class SpendSchedule(NamedTuple):
    # The die that is cashed in at each time, in order.
    cash_ins: dict[int, str]
    # The times at which dice are spent: each cash-in, and perhaps a last time for loose dice alone.
    spend_times: tuple[int, ...]


class SearchResult(NamedTuple):
    level_schedule: LevelSchedule
    spending: dict[int, list[RouteEntry]]
    is_cheapest: bool


class SpendSearch:
    def __init__(
        self, start: Sheet, goal: Goal[Sheet], house: HouseRules, power_goals: list[PowerGoal]
    ) -> None:
        self.start, self.wanted, self.house, self.power_goals = start, goal.wanted, house, power_goals
        self.scheduler = LevelScheduler(start, goal, house)
        self.loose, self.to_keep = Counter(start.hero_dice), Counter(self.wanted.hero_dice)
        self.for_powers = Counter(die for power in power_goals for die in power.dice().elements())
        self.needed = self.for_powers + self.to_keep
        self._growth_cache: dict[int | None, list[tuple[str | None, int]]] = {}
        self._work = 0

    def cheapest(self) -> SearchResult:
        lower_bound = None
        # Each power goal takes at least one step.
        for issues in range(self._fewest_issues(), MAX_ROUTE_STEPS - len(self.power_goals) + 1):
            options = [
                (self.scheduler.schedule(issues, each.spend_times), each)
                for each in self._candidate_schedules(issues)
            ]
            for level_schedule, schedule in sorted(options, key=lambda option: _sort_key(*option)):
                cost = (issues, level_schedule.sessions)
                lower_bound = lower_bound or cost
                if schedule.cash_ins and self._work > WORK_LIMIT:
                    continue
                for start_small in (False, True):
                    if (spending := self._allocate_dice(schedule, issues, start_small)) is not None:
                        return SearchResult(level_schedule, spending, cost == lower_bound)
                    self._work += self.needed.total() + self.loose.total()
        raise Impossible(TOO_MANY_STEPS)

    def _fewest_issues(self) -> int:
        """Return a lower bound on Issues: cashing in saves less than one cycle over letting the die grow."""
        times = range(MAX_ROUTE_STEPS + GROWTH_CYCLE)
        enough = next((time for time in times if can_make(self.needed, self._all_dice({}, time))), len(times))
        return max(enough - GROWTH_CYCLE, self.wanted.issues - self.start.issues)

    def _candidate_schedules(self, issues: int) -> Iterator[SpendSchedule]:
        restarts = self.house.improvement_die_restarts
        # The last cash-in may have to leave time for a new die to grow, or for an Issue to end spending.
        last_times = (
            {*range(GROWTH_CYCLE + 1), *range(issues - GROWTH_CYCLE, issues + 1)}
            if restarts
            else {0, issues - 1, issues}
        )
        for early in self._early_cash_ins(min(issues, 1 if restarts else GROWTH_CYCLE)):
            if not can_make(self.needed, self._all_dice(early, issues)):
                continue
            schedules = [SpendSchedule(early, tuple(early))]
            for time in sorted(last_times):
                if max(early, default=-1) < time <= issues:
                    schedules.append(SpendSchedule(early, (*early, time)))
                    if die := self._improvement_die_at(early, time):
                        schedules.append(SpendSchedule(early | {time: die}, (*early, time)))
            yield from (schedule for schedule in schedules if self._may_reach_goal(schedule, issues))

    def _early_cash_ins(self, before: int) -> list[dict[int, str]]:
        options: list[dict[int, str]] = [{}]
        for time in range(before):
            options += [
                option | {time: die}
                for option in options
                if (die := self._improvement_die_at(option, time)) and die != LARGEST
            ]
        return options

    def _may_reach_goal(self, schedule: SpendSchedule, issues: int) -> bool:
        cash_ins, spend_times = schedule
        held, wanted = self._improvement_die_at(cash_ins, issues), self.wanted.improvement_die
        if wanted and not (held and worth(held) >= worth(wanted)):
            return False
        to_keep = self._to_set_aside(schedule, issues)
        if not spend_times:
            return not self.power_goals and to_keep <= self.loose
        loose = self.loose + self._loose_d20s(cash_ins, spend_times[-1])
        halves = Counter(2 * [smaller(die) for die in cash_ins.values() if die != SMALLEST])
        return can_make(to_keep, loose + halves) and can_make(
            self.for_powers + to_keep, loose + Counter(cash_ins.values())
        )

    def _allocate_dice(
        self, schedule: SpendSchedule, issues: int, start_small: bool
    ) -> dict[int, list[RouteEntry]] | None:
        """Return the entries for each spend time, or None if the dice can't be allocated on this schedule."""
        cash_ins, spend_times = schedule
        if not spend_times:
            return {}
        to_keep = self._to_set_aside(schedule, issues)
        allocator = DiceAllocator(self.start, self.wanted, self.power_goals, self.for_powers + to_keep)
        spending: dict[int, list[RouteEntry]] = {}
        counted_d20s: Dice = Counter()
        for time in sorted({0, *spend_times} if self.scheduler.can_spend_at(0) else spend_times):
            d20s = self._loose_d20s(cash_ins, time)
            allocator.pool = DicePool(allocator.pool.loose + (d20s - counted_d20s), cash_ins.get(time))
            counted_d20s = d20s
            allocator.entries = spending[time] = []
            later = Counter(die for when, die in cash_ins.items() if when > time)
            allocator.buy(later + self._loose_d20s(cash_ins, spend_times[-1]) - d20s, start_small)
            if time < issues:
                allocator.cash_in()
        return spending if not allocator.power_goals and allocator.set_aside(to_keep) else None

    def _to_set_aside(self, schedule: SpendSchedule, issues: int) -> Dice:
        """Return the loose dice that the goal wants, except d20s that come after the last spend time."""
        cash_ins, spend_times = schedule
        return self.to_keep - (
            self._loose_d20s(cash_ins, issues) - self._loose_d20s(cash_ins, max(spend_times, default=0))
        )

    def _all_dice(self, cash_ins: dict[int, str], time: int) -> Dice:
        dice = self.loose + self._loose_d20s(cash_ins, time) + Counter(cash_ins.values())
        return DicePool(dice, self._improvement_die_at(cash_ins, time)).dice

    def _improvement_die_at(self, cash_ins: dict[int, str], time: int) -> str | None:
        return self._growth_since(max(cash_ins, default=None), time)[0]

    def _loose_d20s(self, cash_ins: dict[int, str], time: int) -> Dice:
        earlier = [when for when in cash_ins if when < time]
        spans = zip([None, *earlier], [*earlier, time], strict=True)
        return Counter({LARGEST: sum(self._growth_since(since, until)[1] for since, until in spans)})

    def _growth_since(self, since: int | None, time: int) -> tuple[str | None, int]:
        """Return the Improvement Die at `time` and the d20s it has shed, given the last cash-in's time."""
        first = since or 0
        growth = self._growth_cache.setdefault(
            since, [(self.start.improvement_die if since is None else None, 0)]
        )
        while first + len(growth) <= time:
            held, d20s = growth[-1]
            issues = self.start.issues + first + len(growth) - 1
            after = EndIssue().apply(
                self.start.with_empty_balances().replace(issues=issues, improvement_die=held), self.house
            )
            growth.append((after.improvement_die, d20s + len(after.hero_dice)))
        return growth[time - first]


def _sort_key(level_schedule: LevelSchedule, schedule: SpendSchedule) -> tuple[int, ...]:
    """Return a sort key: fewest game sessions, then fewest level-ups and cash-ins, then soonest done."""
    levels = len(level_schedule.unlock_times) + level_schedule.extra_levels
    return (level_schedule.sessions, levels, len(schedule.cash_ins), max(schedule.spend_times, default=-1))
