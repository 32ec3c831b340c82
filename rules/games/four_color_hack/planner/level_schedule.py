"""When to level up, and how many game sessions that takes, given the Issues and the times of spending."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.goals import Goal
from rules.games.four_color_hack.awards import SESSION_XP, EndIssue
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Sheet


class Timetable(NamedTuple):
    """A time is the number of Issues that have ended since the start."""

    issues: int
    sessions: int
    # The times at which a level-up must open the spending of dice.
    openings: tuple[int, ...]
    # How many other level-ups there are, and the time by which they must have come.
    spare: int
    spare_by: int


class Calendar:
    def __init__(self, start: Sheet, goal: Goal[Sheet], house: HouseRules) -> None:
        self.start, self.wanted, self.house = start, goal.wanted, house
        self.levels = max(self.wanted.level - start.level, len(self.wanted.skills) - len(start.skills))
        self.ends_open = self.wanted.may_spend_dice if "may_spend_dice" in goal.keys else None
        self.issue_xp = EndIssue().apply(Sheet(), house).xp
        self.needs_an_ending = (
            self.wanted.may_rename_idiom > start.may_rename_idiom
            or self.wanted.may_rearrange > start.may_rearrange
            or self.wanted.may_spend_dice < start.may_spend_dice
        )

    def is_open(self, time: int) -> bool:
        """Whether dice can be spent then without a level-up."""
        return self.house.dice_any_time or (time == 0 and self.start.may_spend_dice)

    def timetable(self, issues: int, stops: Sequence[int]) -> Timetable:
        """The one with the fewest game sessions in which dice can be spent at each of `stops`."""
        openings = tuple(time for time in stops if not self.is_open(time))
        table = self._timetable(issues, openings, issues)
        if self.ends_open and issues not in openings:
            stays_open = self.start.may_spend_dice and not (issues or table.sessions)
            return table if stays_open else self._timetable(issues, (*openings, issues), issues)
        if self.ends_open is False and (table.spare or issues in openings):
            # Something must end after the last level-up: one more game session, or else the last Issue.
            for_levels = self.sessions_for(self.start, [*openings, *[issues] * table.spare])
            table = table._replace(sessions=max(table.sessions, for_levels + 1))
            if issues and issues not in openings:
                earlier = self._timetable(issues, openings, issues - 1)
                return min(earlier, table, key=lambda each: each.sessions)
        return table

    def sessions_for(self, sheet: Sheet, times: Sequence[int]) -> int:
        """The game sessions that it takes to afford a level-up at each of these times, in order."""
        return max((self._short(sheet, nth, time) for nth, time in enumerate(times, 1)), default=0)

    def _timetable(self, issues: int, openings: tuple[int, ...], spare_by: int) -> Timetable:
        levels = max(self.levels, len(openings))
        sessions = max(
            self.sessions_for(self.start, openings),
            self._short(self.start, levels, spare_by),
            self._short(self.start, levels, issues, keeping=self.wanted.xp),
            int(self.needs_an_ending and not issues),
        )
        return Timetable(issues, sessions, openings, levels - len(openings), spare_by)

    def _short(self, sheet: Sheet, levels: int, time: int, keeping: int = 0) -> int:
        """The game sessions that it takes to have paid for so many levels by then."""
        # Each level costs 1 XP more than the one before.
        price = levels * sheet.level_price + levels * (levels - 1) // 2
        lacking = price + keeping - sheet.xp - time * self.issue_xp
        return max(0, -(-lacking // SESSION_XP))
