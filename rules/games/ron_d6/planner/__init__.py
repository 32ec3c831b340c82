"""Ron D6's planner: the fewest advancements, and then the fewest Character Points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil

from rules.engine.goals import Goal
from rules.engine.planning import Impossible, Planner, Route, RouteBuilder, RouteEntry, spent_on, split_amount
from rules.engine.step import AnyStep
from rules.engine.words import join_words, pluralize
from rules.games.ron_d6.advancement import AT_LEGEND, Advance, GrantAdvancement
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.planner.entry_builder import EntryBuilder
from rules.games.ron_d6.planner.goals import GOALS, DerivedGoal, obstacles
from rules.games.ron_d6.planner.lower_bounds import RemainingWork
from rules.games.ron_d6.planner.requirements import GoalAnalysis, Requirements
from rules.games.ron_d6.planner.scheduler import Budget, BudgetExhausted, ScheduledAdvancement, Scheduler
from rules.games.ron_d6.points import AwardPoints
from rules.games.ron_d6.ranks import ranks_above
from rules.games.ron_d6.sheet import MAX_TALENT_POINTS, Sheet
from rules.games.ron_d6.traits import GainTalent

# The limit on the search, counted in rank goals examined.
WORK_LIMIT = 300_000


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    analysis = GoalAnalysis(
        start, goal.wanted, DerivedGoal.read(goal.derived, "The goal isn't well-formed"), house
    )
    if reason := next(obstacles(start, goal.wanted, house), None):
        raise Impossible(reason)
    required, schedule, is_cheapest = _shortest_schedule(analysis)
    builder = RouteBuilder(start, house)
    talents = sorted(required.talents, key=lambda talent: _talent_price(talent, house))
    prices = [_talent_price(talent, house) for talent in talents]
    affordable = sum(total <= start.character_points for total in accumulate(prices))
    per_option = house.powers_per_advancement
    power_options = ceil(len(required.powers) / per_option) if required.powers else 0
    talent_at = dict(
        zip(_place_talents(schedule, len(talents), affordable, power_options), talents, strict=True)
    )

    powers = required.powers
    for index, scheduled in enumerate(schedule):
        talent = talent_at.get(index)
        learned = powers[:per_option] if scheduled.spare_options > bool(talent) else ()
        powers = powers[len(learned) :]
        _award_up_to(builder, 1, _talent_price(talent, house) if talent else 0)
        builder.add_entry(EntryBuilder(builder.sheet, analysis, required).build(scheduled, learned, talent))
    _award_up_to(builder, goal.wanted.advancements, goal.wanted.character_points)
    return replace(summarize(start, goal, house, builder.entries), is_cheapest=is_cheapest)


def summarize(start: Sheet, goal: Goal[Sheet], house: HouseRules, entries: Sequence[RouteEntry]) -> Route:
    spent = spent_on(entries, start, house)
    advancements, points = spent["advancements"], spent["character_points"]
    talents = [step for entry in entries for step in entry.required_steps if isinstance(step, GainTalent)]
    notes = list(_notes(start, goal.wanted, talents, advancements, points))
    return Route(entries, _in_words(advancements, points) or "no advancements", notes=notes)


def _shortest_schedule(analysis: GoalAnalysis) -> tuple[Requirements, list[ScheduledAdvancement], bool]:
    """Return the shortest schedule found, and whether it is proved shortest. All cost the same points."""
    start = analysis.start
    above = len(ranks_above(start.rank))
    most = min(above, max(above, start.advancements) - analysis.wanted.advancements)
    base = analysis.base_requirements()
    # A lower bound for every alternative. Without the cap, it ignores the class die that only some need.
    floor = RemainingWork(start, base, analysis.house.replace(cap_specializations=False)).lower_bound(most)
    if floor > most:
        raise Impossible(_why_too_far(analysis, base))

    budget, is_proved = Budget(WORK_LIMIT), True
    schedulers = [Scheduler(start, required, analysis.house) for required in analysis.alternatives(base)]
    best: tuple[Requirements, list[ScheduledAdvancement]] | None = None
    for least, scheduler in sorted(
        ((each.lower_bound(most, floor), each) for each in schedulers), key=lambda pair: pair[0]
    ):
        # Allow half of the remaining work, so that one hard alternative can't starve the others.
        share = Budget(budget.left // 2)
        budget.left -= share.left
        try:
            while least <= most and (schedule := scheduler.find_schedule(most, share)) is not None:
                best, most = (scheduler.required, schedule), len(schedule) - 1
        except BudgetExhausted:
            is_proved = False
        budget.left += max(share.left, 0)
    if best:
        return *best, is_proved
    if is_proved:
        raise Impossible(_why_too_far(analysis, base))
    raise Impossible(
        "No route was found that fits before Legend, though one may exist. Set a nearer goal first."
    )


def _why_too_far(analysis: GoalAnalysis, base: Requirements) -> str:
    start, wanted, derived, house = analysis.start, analysis.wanted, analysis.derived, analysis.house
    above = len(ranks_above(start.rank))
    if not above:
        return AT_LEGEND
    amounts = {
        "pip": sum(pips - start.attributes[name].total_pips for name, pips in base.pips.items()),
        "skill rank": sum(each.want - each.have for each in base.rank_goals if not each.specialization),
        "specialization rank": sum(each.want - each.have for each in base.rank_goals if each.specialization),
        "power": len(base.powers),
        "talent": len(base.talents),
    }
    parts = [
        wanted.rank if base.advancements else "",
        *(pluralize(number, name) for name, number in amounts.items() if number),
        *analysis.unranked_skills(base),
        f"Strength Damage {derived.strength_damage}" if derived.strength_damage.total_pips else "",
        f"Toughness {derived.toughness}" if derived.toughness else "",
        f"{pluralize(wanted.advancements, 'advancement')} in hand" if wanted.advancements else "",
    ]
    reason = (
        f"{start.rank} is {pluralize(above, 'advancement')} from Legend, the last rank, "
        f"and that leaves no room for {join_words(filter(None, parts))}."
    )
    attribute = start.class_attribute
    if (
        attribute
        and house.class_skill_ranks
        and house.cap_specializations
        and not start.attributes[attribute].dice
    ):
        return f"{reason} {attribute} must also reach 1D by the next class, to use its Class Skill ranks."
    return reason


def _talent_price(talent: GainTalent, house: HouseRules) -> int:
    sheet = Advance().apply(Sheet(advancements=1, character_points=MAX_TALENT_POINTS), house)
    return sheet.character_points - talent.apply(sheet, house).character_points


def _place_talents(
    schedule: Sequence[ScheduledAdvancement], talents: int, affordable: int, power_options: int
) -> list[int]:
    """Return each talent's advancement index: early if affordable now, else late. Leave room for powers."""
    free = [index for index, scheduled in enumerate(schedule) if scheduled.spare_options]
    unneeded = len(free) - power_options
    places: list[int] = []
    while len(places) < talents:
        index = free.pop(0 if len(places) < affordable else -1)
        if schedule[index].spare_options > 1 or unneeded:
            unneeded -= schedule[index].spare_options == 1
            places.append(index)
    return sorted(places)


def _award_up_to(builder: RouteBuilder[Sheet, HouseRules], advancements: int, points: int) -> None:
    steps: list[AnyStep] = [GrantAdvancement()] * (advancements - builder.sheet.advancements)
    steps += [AwardPoints(points=part) for part in split_amount(points - builder.sheet.character_points)]
    if steps:
        builder.add(*steps)


def _in_words(advancements: int, points: int) -> str:
    amounts = {"advancements": advancements, "character_points": points}
    return join_words(Sheet.amount(number, balance) for balance, number in amounts.items() if number > 0)


def _notes(
    start: Sheet, wanted: Sheet, talents: Sequence[GainTalent], advancements: int, points: int
) -> Iterator[str]:
    if awards := _in_words(
        advancements + wanted.advancements - start.advancements,
        points + wanted.character_points - start.character_points,
    ):
        yield f"The GM has yet to award {awards}."
    for talent in talents:
        asked = wanted.talents.get(talent.name)
        if talent.drawback and not asked:
            yield f"{talent.drawback.name} can only come with a talent, which is yours to name."
        if talent.lifting > (asked.lifting if asked else 0):
            yield f"Strength Damage relies on the GM allowing a talent with lifting {talent.lifting:+}."


PLANNER = Planner(route=route, summarize=summarize, goals=GOALS)
