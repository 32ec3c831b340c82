"""The Four Color Hack's planner: the fewest Issues, and then the fewest other game sessions."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.goals import Goal
from rules.engine.model import Json
from rules.engine.planning import Impossible, Planner, Route, RouteBuilder, RouteEntry
from rules.engine.words import join_words, percent, pluralize
from rules.games.four_color_hack.awards import EndIssue, EndSession
from rules.games.four_color_hack.between_sessions import Rearrange, RenameIdiom
from rules.games.four_color_hack.hero_dice import SMALLEST
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.level_up import LevelUp
from rules.games.four_color_hack.planner.goals import (
    ANY_CONTAINER,
    ANY_POWER,
    GOALS,
    PowerGoal,
    list_power_goals,
)
from rules.games.four_color_hack.planner.level_schedule import LevelSchedule, LevelScheduler
from rules.games.four_color_hack.planner.level_up_choices import choices_for
from rules.games.four_color_hack.planner.odds import odds
from rules.games.four_color_hack.planner.spend_search import SearchResult, SpendSearch
from rules.games.four_color_hack.rolls import TOTALS
from rules.games.four_color_hack.sheet import Sheet
from rules.games.four_color_hack.spending import AddPower, SplitDie, UpgradePower

Builder = RouteBuilder[Sheet, HouseRules]


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    _check_names(start, goal.wanted)
    _check_no_luck_is_needed(start, goal, house)
    result = _search(start, goal, house)
    builder = Builder(start, house)
    scheduler = LevelScheduler(start, goal, house)
    _ScheduleWriter(builder, scheduler, result.level_schedule, goal.hoped or start).write(result.spending)
    _use_up_free_changes(builder, goal)
    return replace(summarize(start, goal, house, builder.entries), is_cheapest=result.is_cheapest)


def summarize(start: Sheet, goal: Goal[Sheet], house: HouseRules, entries: Sequence[RouteEntry]) -> Route:
    taken = [type(step) for entry in entries for step in entry.steps]
    issues, sessions = taken.count(EndIssue), taken.count(EndSession)
    parts = [pluralize(issues, "Issue")] if issues else []
    if sessions:
        parts.append(pluralize(sessions, "other game session" if issues else "game session"))
    notes = ["Bonus Hero Dice aren't counted, and would bring the XP sooner."] if sessions else []
    if issues and {AddPower, SplitDie, UpgradePower} & {*taken}:
        notes.append("The Improvement Die doubles with each Issue. Spend it only where the route does.")
        if LevelUp in taken and not house.dice_any_time:
            notes.append("Dice are spent just after a level-up, so keep the XP until the route levels up.")
    return Route(entries, join_words(parts) or "no more Issues or game sessions", notes=notes)


def next_roll(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> RouteEntry | None:
    return _level_up_entry(start, goal.wanted, house) if start.xp >= start.level_price else None


def _level_up_entry(sheet: Sheet, hoped: Sheet, house: HouseRules, skill: Json | None = None) -> RouteEntry:
    choices = choices_for(sheet, hoped, house, with_skill=bool(skill))
    made = {"d8": choices.d8, "twice": choices.twice, "skip": list(choices.skip), "skill": skill}
    needed: Json = {key: value for key, value in made.items() if value}
    begun = needed and {"step": LevelUp.type_name()} | needed
    return RouteEntry((LevelUp.with_lowest_faces({"d8": TOTALS[0]} | needed),), begun=begun)


def _check_names(start: Sheet, wanted: Sheet) -> None:
    if new := wanted.idioms[len(start.idioms) :]:
        raise Impossible(f"No step adds an idiom. “{new[0]}” could only replace another, by renaming it.")
    for skill, ability in start.skills.items():
        if wanted.skills[skill] != ability:
            raise Impossible(f"{skill} goes with {ability}, and no step moves it to {wanted.skills[skill]}.")


def _check_no_luck_is_needed(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> None:
    if not (all_odds := odds(start, goal, house)):
        return
    what, by, note = min(all_odds, key=lambda each: bool(each.by))
    if not by:
        raise Impossible(f"{what} is out of reach. {note}")
    level, chance = by[-1]
    raise Impossible(f"Only the dice can give {what}. The chance by {level} is {percent(chance)}. {note}")


def _search(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> SearchResult:
    result = SpendSearch(start, goal, house, list_power_goals(start, goal.wanted)).cheapest()
    may_rearrange = start.may_rearrange or result.level_schedule.issues or result.level_schedule.sessions
    if may_rearrange and _asks_to_use_up("may_rearrange", goal) and not goal.wanted.containers:
        # Only a hero with a container can rearrange one.
        filler = PowerGoal(ANY_CONTAINER, ANY_POWER, None, SMALLEST, is_filler=True)
        return SpendSearch(start, goal, house, [filler]).cheapest()
    return result


class _ScheduleWriter:
    """Adds a level schedule's entries to a route, with each game session as late as possible."""

    def __init__(
        self, builder: Builder, scheduler: LevelScheduler, schedule: LevelSchedule, hoped: Sheet
    ) -> None:
        self.builder, self.scheduler, self.schedule, self.hoped = builder, scheduler, schedule, hoped
        self.sessions, self.extra_levels = schedule.sessions, schedule.extra_levels
        self.unlock_times = list(schedule.unlock_times)
        self.skills = [skill for skill in scheduler.wanted.skills if skill not in builder.sheet.skills]

    def write(self, spending: dict[int, list[RouteEntry]]) -> None:
        for time in range(self.schedule.issues + 1):
            if time:
                self.builder.add(EndIssue())
            if self.scheduler.can_spend_at(time):
                self._spend(spending.get(time, []))
            if time in self.unlock_times:
                self.unlock_times.remove(time)
                self._level_up()
            if not self.scheduler.can_spend_at(time):
                self._spend(spending.get(time, []))
            while self.extra_levels and (
                time == self.schedule.extra_levels_by or self._can_take_extra_level(time)
            ):
                self.extra_levels -= 1
                self._level_up()
        self._end_sessions(self.sessions)

    def _spend(self, entries: list[RouteEntry]) -> None:
        for entry in entries:
            self.builder.add(*entry.steps, filler=entry.filler, free_choice=entry.free_choice)

    def _can_take_extra_level(self, time: int) -> bool:
        """Return whether levelling up now leaves enough XP for the later level-ups that unlock spending."""
        sheet, waits = self.builder.sheet, [unlock_time - time for unlock_time in self.unlock_times]
        if sheet.xp < sheet.level_price:
            return False
        # Level-ups at the very end come after all the extra ones in any case.
        waits = [wait for wait in waits if time + wait < self.schedule.extra_levels_by]
        return self.scheduler.sessions_for(sheet, [0, *waits]) <= self.scheduler.sessions_for(sheet, waits)

    def _level_up(self) -> None:
        sheet = self.builder.sheet
        must_come_last = self.scheduler.may_spend_at_end and not (self.extra_levels or self.unlock_times)
        self._end_sessions(self.sessions if must_come_last else self.scheduler.sessions_for(sheet, [0]))
        name = self.skills.pop(0) if self.skills else None
        skill = {"name": name, "ability": self.scheduler.wanted.skills[name]} if name else None
        self.builder.add_entry(_level_up_entry(sheet, self.hoped, self.builder.house, skill))

    def _end_sessions(self, sessions: int) -> None:
        self.sessions -= sessions
        for _ in range(sessions):
            self.builder.add(EndSession())


def _use_up_free_changes(builder: Builder, goal: Goal[Sheet]) -> None:
    """Add a step that changes nothing for each free change that the goal wants used up."""
    sheet, filler = builder.sheet, frozenset({0})
    if sheet.may_rename_idiom and _asks_to_use_up("may_rename_idiom", goal):
        if not sheet.idioms:
            raise Impossible(
                "The sheet has no idiom to rename, so the chance to rename one can't be used up."
            )
        idiom = sheet.idioms[0]
        builder.add(RenameIdiom(old=idiom, new=idiom), filler=filler, free_choice="any renaming")
    if sheet.may_rearrange and _asks_to_use_up("may_rearrange", goal):
        name, container = next(iter(sheet.containers.items()))
        rearrange = Rearrange(container=name, powers=container.powers)
        builder.add(rearrange, filler=filler, free_choice="any rearranging")


def _asks_to_use_up(flag: str, goal: Goal[Sheet]) -> bool:
    return flag in goal.keys and not getattr(goal.wanted, flag)


PLANNER = Planner(
    route=route,
    summarize=summarize,
    goals=GOALS,
    by_chance=("abilities", *TOTALS),
    odds=odds,
    next_roll=next_roll,
)
