"""The search for the times at which to spend dice.

To harvest is to spend or split the Improvement Die, so that a fresh one follows. Few harvests can matter:

- If a spent die starts again at d4, one long wait gives all that two short ones do. So only the last harvest
  counts, and one at the start, where spending may be open already.
- Otherwise every die is a d20 once there has been an Issue for each size, and a d20 comes loose by itself. So
  only the harvests before then count, and the last.

Each such schedule is first judged as if a harvested die could be kept whole for later. No route beats the
cheapest that passes, so a route of that cost is proved cheapest.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.goals import Goal
from rules.engine.planning import MAX_ROUTE_STEPS, TOO_MANY_STEPS, Impossible, RouteEntry
from rules.games.four_color_hack.awards import EndIssue
from rules.games.four_color_hack.hero_dice import LARGEST, SIZES, SMALLEST, smaller, worth
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.planner.dice_allocation import Dice, Purse, Shopper, can_make
from rules.games.four_color_hack.planner.goals import Wish
from rules.games.four_color_hack.planner.level_schedule import Calendar, Timetable
from rules.games.four_color_hack.sheet import Sheet

# Dice handled in schedules that failed. Past this, only those with no harvest are tried, which never fail.
BUDGET = 3000
CYCLE = len(SIZES)


class Schedule(NamedTuple):
    # The time of each harvest, in order, and its die.
    harvests: dict[int, str]
    # The times of spending: the harvests, and perhaps a last one for loose dice alone.
    stops: tuple[int, ...]


class Found(NamedTuple):
    timetable: Timetable
    spending: dict[int, list[RouteEntry]]
    is_cheapest: bool


class Search:
    def __init__(self, start: Sheet, goal: Goal[Sheet], house: HouseRules, wishes: list[Wish]) -> None:
        self.start, self.wanted, self.house, self.wishes = start, goal.wanted, house, wishes
        self.calendar = Calendar(start, goal, house)
        self.loose, self.to_keep = Counter(start.hero_dice), Counter(self.wanted.hero_dice)
        self.for_powers = Counter(die for wish in wishes for die in wish.dice().elements())
        self.needed = self.for_powers + self.to_keep
        self._growth: dict[int | None, list[tuple[str | None, int]]] = {}
        self._work = 0

    def cheapest(self) -> Found:
        bound = None
        # Each wish is a step at least.
        for issues in range(self._fewest_issues(), MAX_ROUTE_STEPS - len(self.wishes) + 1):
            options = [(self.calendar.timetable(issues, each.stops), each) for each in self._hopeful(issues)]
            for table, schedule in sorted(options, key=lambda option: _rank(*option)):
                cost = (issues, table.sessions)
                bound = bound or cost
                if schedule.harvests and self._work > BUDGET:
                    continue
                for start_small in (False, True):
                    if (spending := self._shop(schedule, issues, start_small)) is not None:
                        return Found(table, spending, cost == bound)
                    self._work += self.needed.total() + self.loose.total()
        raise Impossible(TOO_MANY_STEPS)

    def _fewest_issues(self) -> int:
        """A lower bound: harvests gain less than a cycle of Issues over leaving the die to grow."""
        times = range(MAX_ROUTE_STEPS + CYCLE)
        enough = next((time for time in times if can_make(self.needed, self._all({}, time))), len(times))
        return max(enough - CYCLE, self.wanted.issues - self.start.issues)

    def _hopeful(self, issues: int) -> Iterator[Schedule]:
        restarts = self.house.improvement_die_restarts
        # The last harvest may have to leave time for a new die to grow, or for an Issue to end the spending.
        lasts = (
            {*range(CYCLE + 1), *range(issues - CYCLE, issues + 1)} if restarts else {0, issues - 1, issues}
        )
        for early in self._early_harvests(min(issues, 1 if restarts else CYCLE)):
            if not can_make(self.needed, self._all(early, issues)):
                continue
            schedules = [Schedule(early, tuple(early))]
            for time in sorted(lasts):
                if max(early, default=-1) < time <= issues:
                    schedules.append(Schedule(early, (*early, time)))
                    if die := self._held(early, time):
                        schedules.append(Schedule(early | {time: die}, (*early, time)))
            yield from (schedule for schedule in schedules if self._could_do(schedule, issues))

    def _early_harvests(self, before: int) -> list[dict[int, str]]:
        ways: list[dict[int, str]] = [{}]
        for time in range(before):
            ways += [way | {time: die} for way in ways if (die := self._held(way, time)) and die != LARGEST]
        return ways

    def _could_do(self, schedule: Schedule, issues: int) -> bool:
        harvests, stops = schedule
        held, wanted = self._held(harvests, issues), self.wanted.improvement_die
        if wanted and not (held and worth(held) >= worth(wanted)):
            return False
        to_keep = self._to_set_aside(schedule, issues)
        if not stops:
            return not self.wishes and to_keep <= self.loose
        loose = self.loose + self._shed(harvests, stops[-1])
        halves = Counter(2 * [smaller(die) for die in harvests.values() if die != SMALLEST])
        return can_make(to_keep, loose + halves) and can_make(
            self.for_powers + to_keep, loose + Counter(harvests.values())
        )

    def _shop(self, schedule: Schedule, issues: int, start_small: bool) -> dict[int, list[RouteEntry]] | None:
        """The entries for each time of spending, if the schedule works in full."""
        harvests, stops = schedule
        if not stops:
            return {}
        to_keep = self._to_set_aside(schedule, issues)
        shopper = Shopper(self.start, self.wanted, self.wishes, self.for_powers + to_keep)
        spending: dict[int, list[RouteEntry]] = {}
        seen: Dice = Counter()
        for time in sorted({0, *stops} if self.calendar.is_open(0) else stops):
            shed = self._shed(harvests, time)
            shopper.purse, seen = Purse(shopper.purse.loose + (shed - seen), harvests.get(time)), shed
            shopper.entries = spending[time] = []
            later = Counter(die for when, die in harvests.items() if when > time)
            shopper.buy(later + self._shed(harvests, stops[-1]) - shed, start_small)
            if time < issues:
                shopper.use_up_held()
        return spending if not shopper.wishes and shopper.set_aside(to_keep) else None

    def _to_set_aside(self, schedule: Schedule, issues: int) -> Dice:
        """The loose dice wanted, but for d20s that come after the last time of spending."""
        harvests, stops = schedule
        return self.to_keep - (self._shed(harvests, issues) - self._shed(harvests, max(stops, default=0)))

    def _all(self, harvests: dict[int, str], time: int) -> Dice:
        dice = self.loose + self._shed(harvests, time) + Counter(harvests.values())
        return Purse(dice, self._held(harvests, time)).dice

    def _held(self, harvests: dict[int, str], time: int) -> str | None:
        return self._grown(max(harvests, default=None), time)[0]

    def _shed(self, harvests: dict[int, str], time: int) -> Dice:
        """The d20s that have come loose by then."""
        cuts = [when for when in harvests if when < time]
        spans = zip([None, *cuts], [*cuts, time], strict=True)
        return Counter({LARGEST: sum(self._grown(since, until)[1] for since, until in spans)})

    def _grown(self, since: int | None, time: int) -> tuple[str | None, int]:
        """The die held, and the number shed, if none is touched after the harvest at `since`."""
        first = since or 0
        growth = self._growth.setdefault(since, [(self.start.improvement_die if since is None else None, 0)])
        while first + len(growth) <= time:
            held, shed = growth[-1]
            issues = self.start.issues + first + len(growth) - 1
            after = EndIssue().apply(
                self.start.with_empty_balances().replace(issues=issues, improvement_die=held), self.house
            )
            growth.append((after.improvement_die, shed + len(after.hero_dice)))
        return growth[time - first]


def _rank(table: Timetable, schedule: Schedule) -> tuple[int, ...]:
    """Of equally cheap schedules, the best forces the fewest level-ups and harvests, and is done soonest."""
    levels = len(table.openings) + table.spare
    return (table.sessions, levels, len(schedule.harvests), max(schedule.stops, default=-1))
