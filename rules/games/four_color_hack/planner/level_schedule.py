"""When to level up, and how many game sessions that takes, given the Issues and the spend times."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.goals import Goal
from rules.games.four_color_hack.awards import SESSION_XP, EndIssue
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.sheet import Sheet


class LevelSchedule(NamedTuple):
    """When the level-ups come. A time is the number of Issues that have ended since the start."""

    issues: int
    sessions: int
    # The times at which a level-up is needed to allow spending dice.
    unlock_times: tuple[int, ...]
    # How many other level-ups there are, and the time by which they must be taken.
    extra_levels: int
    extra_levels_by: int


class LevelScheduler:
    def __init__(self, start: Sheet, goal: Goal[Sheet], house: HouseRules) -> None:
        self.start, self.wanted, self.house = start, goal.wanted, house
        self.levels = max(self.wanted.level - start.level, len(self.wanted.skills) - len(start.skills))
        self.may_spend_at_end = self.wanted.may_spend_dice if "may_spend_dice" in goal.keys else None
        self.issue_xp = EndIssue().apply(Sheet(), house).xp
        self.needs_session_end = (
            self.wanted.may_rename_idiom > start.may_rename_idiom
            or self.wanted.may_rearrange > start.may_rearrange
            or self.wanted.may_spend_dice < start.may_spend_dice
        )

    def can_spend_at(self, time: int) -> bool:
        """Return whether dice can be spent at `time` without a level-up."""
        return self.house.dice_any_time or (time == 0 and self.start.may_spend_dice)

    def schedule(self, issues: int, spend_times: Sequence[int]) -> LevelSchedule:
        """Return the schedule with the fewest game sessions that allows spending at each spend time."""
        unlock_times = tuple(time for time in spend_times if not self.can_spend_at(time))
        result = self._build(issues, unlock_times, issues)
        if self.may_spend_at_end and issues not in unlock_times:
            can_still_spend = self.start.may_spend_dice and not (issues or result.sessions)
            return result if can_still_spend else self._build(issues, (*unlock_times, issues), issues)
        if self.may_spend_at_end is False and (result.extra_levels or issues in unlock_times):
            # To close spending, one more game session or the last Issue must follow the last level-up.
            for_levels = self.sessions_for(self.start, [*unlock_times, *[issues] * result.extra_levels])
            result = result._replace(sessions=max(result.sessions, for_levels + 1))
            if issues and issues not in unlock_times:
                earlier = self._build(issues, unlock_times, issues - 1)
                return min(earlier, result, key=lambda each: each.sessions)
        return result

    def sessions_for(self, sheet: Sheet, times: Sequence[int]) -> int:
        """Return the game sessions needed to afford a level-up at each of these times, in order."""
        return max((self._sessions_needed(sheet, nth, time) for nth, time in enumerate(times, 1)), default=0)

    def _build(self, issues: int, unlock_times: tuple[int, ...], extra_levels_by: int) -> LevelSchedule:
        levels = max(self.levels, len(unlock_times))
        sessions = max(
            self.sessions_for(self.start, unlock_times),
            self._sessions_needed(self.start, levels, extra_levels_by),
            self._sessions_needed(self.start, levels, issues, xp_to_keep=self.wanted.xp),
            int(self.needs_session_end and not issues),
        )
        return LevelSchedule(issues, sessions, unlock_times, levels - len(unlock_times), extra_levels_by)

    def _sessions_needed(self, sheet: Sheet, levels: int, time: int, xp_to_keep: int = 0) -> int:
        """Return the game sessions needed to pay for `levels` level-ups by `time`, and keep some XP."""
        # Each level costs 1 XP more than the one before.
        price = levels * sheet.level_price + levels * (levels - 1) // 2
        lacking = price + xp_to_keep - sheet.xp - time * self.issue_xp
        return max(0, -(-lacking // SESSION_XP))
