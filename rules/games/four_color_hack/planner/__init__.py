"""The route to a hero's goal: fewest Issues, and then fewest other game sessions."""

from rules.engine.goals import Goal
from rules.engine.model import Json
from rules.engine.planning import Impossible, Planner, Route, RouteBuilder, RouteEntry
from rules.engine.words import join_words, percent, pluralize
from rules.games.four_color_hack.abilities import ABILITIES
from rules.games.four_color_hack.awards import EndIssue, EndSession
from rules.games.four_color_hack.between_sessions import Rearrange, RenameIdiom
from rules.games.four_color_hack.hero_dice import SMALLEST
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.level_up import SKIPS_FOR_A_SKILL, LevelUp
from rules.games.four_color_hack.planner.goals import ANY_CONTAINER, ANY_POWER, GOALS, Wish, wishes
from rules.games.four_color_hack.planner.level_schedule import Calendar, Timetable
from rules.games.four_color_hack.planner.odds import odds
from rules.games.four_color_hack.planner.spend_search import Found, Search
from rules.games.four_color_hack.rolls import TOTALS
from rules.games.four_color_hack.sheet import Sheet

Builder = RouteBuilder[Sheet, HouseRules]


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    _check_names(start, goal.wanted)
    _check_no_luck_is_needed(start, goal, house)
    found = _search(start, goal, house)
    builder = Builder(start, house)
    _Journey(builder, Calendar(start, goal, house), found.timetable).travel(found.spending)
    _use_up_changes(builder, goal)

    issues, sessions = found.timetable.issues, found.timetable.sessions
    parts = [pluralize(issues, "Issue")] if issues or not sessions else []
    if sessions:
        parts.append(pluralize(sessions, "other game session" if issues else "game session"))
    notes = ["Bonus Hero Dice aren't counted, and would bring the XP sooner."] if sessions else []
    if issues and found.spending:
        notes.append("The Improvement Die doubles with each Issue. Spend it only where the route does.")
    if found.timetable.openings and issues:
        notes.append("Dice are spent just after a level-up, so keep the XP until the route levels up.")
    return Route(builder.entries, join_words(parts), found.is_cheapest, notes)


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


def _search(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Found:
    found = Search(start, goal, house, wishes(start, goal.wanted)).cheapest()
    may_rearrange = start.may_rearrange or found.timetable.issues or found.timetable.sessions
    if may_rearrange and _asks_to_use_up("may_rearrange", goal) and not goal.wanted.containers:
        # Only a hero with a container can rearrange one.
        filler = Wish(ANY_CONTAINER, ANY_POWER, None, SMALLEST, is_filler=True)
        return Search(start, goal, house, [filler]).cheapest()
    return found


class _Journey:
    """Lays a timetable out as entries, with each game session as late as it can come."""

    def __init__(self, builder: Builder, calendar: Calendar, table: Timetable) -> None:
        self.builder, self.calendar, self.table = builder, calendar, table
        self.sessions, self.spare, self.openings = table.sessions, table.spare, list(table.openings)
        self.skills = [skill for skill in calendar.wanted.skills if skill not in builder.sheet.skills]

    def travel(self, spending: dict[int, list[RouteEntry]]) -> None:
        for time in range(self.table.issues + 1):
            if time:
                self.builder.add(EndIssue())
            if self.calendar.is_open(time):
                self._spend(spending.get(time, []))
            if time in self.openings:
                self.openings.remove(time)
                self._level_up()
            if not self.calendar.is_open(time):
                self._spend(spending.get(time, []))
            while self.spare and (time == self.table.spare_by or self._can_spare_a_level(time)):
                self.spare -= 1
                self._level_up()
        self._play(self.sessions)

    def _spend(self, entries: list[RouteEntry]) -> None:
        for entry in entries:
            self.builder.add(*entry.steps, filler=entry.filler, free_choice=entry.free_choice)

    def _can_spare_a_level(self, time: int) -> bool:
        """Whether one can be had now, without the XP being missed when dice are to be spent."""
        sheet, waits = self.builder.sheet, [opening - time for opening in self.openings]
        if sheet.xp < sheet.level_price:
            return False
        # Those at the very end come after all the spare ones in any case.
        waits = [wait for wait in waits if time + wait < self.table.spare_by]
        return self.calendar.sessions_for(sheet, [0, *waits]) <= self.calendar.sessions_for(sheet, waits)

    def _level_up(self) -> None:
        sheet = self.builder.sheet
        must_come_last = self.calendar.ends_open and not (self.spare or self.openings)
        self._play(self.sessions if must_come_last else self.calendar.sessions_for(sheet, [0]))
        choices: Json = {"d8": TOTALS[0]}
        if self.skills:
            name = self.skills.pop(0)
            # The highest scores are the least likely to rise, so their rolls are the least missed.
            skip = sorted(ABILITIES, key=lambda ability: -sheet.abilities[ability])[:SKIPS_FOR_A_SKILL]
            choices |= {"skip": skip, "skill": {"name": name, "ability": self.calendar.wanted.skills[name]}}
        self.builder.add(LevelUp.with_lowest_faces(choices))

    def _play(self, sessions: int) -> None:
        self.sessions -= sessions
        for _ in range(sessions):
            self.builder.add(EndSession())


def _use_up_changes(builder: Builder, goal: Goal[Sheet]) -> None:
    """A free change that the goal wants gone is spent on changing nothing."""
    sheet, filler = builder.sheet, frozenset({0})
    if sheet.may_rename_idiom and _asks_to_use_up("may_rename_idiom", goal):
        if not sheet.idioms:
            raise Impossible("Only renaming an idiom uses up the right to, and the sheet has no idiom.")
        idiom = sheet.idioms[0]
        builder.add(RenameIdiom(old=idiom, new=idiom), filler=filler, free_choice="any renaming")
    if sheet.may_rearrange and _asks_to_use_up("may_rearrange", goal):
        name, container = next(iter(sheet.containers.items()))
        rearrange = Rearrange(container=name, powers=container.powers)
        builder.add(rearrange, filler=filler, free_choice="any rearranging")


def _asks_to_use_up(flag: str, goal: Goal[Sheet]) -> bool:
    return flag in goal.keys and not getattr(goal.wanted, flag)


PLANNER = Planner(route=route, goals=GOALS, by_chance=("abilities", *TOTALS), odds=odds)
