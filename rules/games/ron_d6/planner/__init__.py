"""The route with the fewest advancements, and then the fewest Character Points."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil

from rules.engine.goals import Goal
from rules.engine.numbers import LARGEST_AMOUNT
from rules.engine.planning import Impossible, Planner, Route, RouteBuilder
from rules.engine.step import AnyStep
from rules.engine.words import join_words, pluralize
from rules.games.ron_d6.advancement import AT_LEGEND, Advance, GrantAdvancement
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.planner.entry_builder import LegWriter
from rules.games.ron_d6.planner.goals import GOALS, Derived, obstacles
from rules.games.ron_d6.planner.lower_bounds import Workload
from rules.games.ron_d6.planner.requirements import Needs, Wish
from rules.games.ron_d6.planner.scheduler import Budget, OutOfWork, Scheduler, Turn
from rules.games.ron_d6.points import AwardPoints
from rules.games.ron_d6.ranks import ranks_above
from rules.games.ron_d6.sheet import MAX_TALENT_POINTS, Sheet
from rules.games.ron_d6.traits import GainTalent

# Counted in tracks looked at.
WORK = 300_000


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    wish = Wish(start, goal.wanted, Derived.read(goal.derived, "The goal isn't well-formed"), house)
    if reason := next(obstacles(start, goal.wanted, house), None):
        raise Impossible(reason)
    needs, turns, is_cheapest = _cheapest(wish)
    builder = RouteBuilder(start, house)
    talents = sorted(needs.talents, key=lambda talent: _price(talent, house))
    prices = [_price(talent, house) for talent in talents]
    affordable = sum(total <= start.character_points for total in accumulate(prices))
    per_option = house.powers_per_advancement
    power_options = ceil(len(needs.powers) / per_option) if needs.powers else 0
    talent_at = dict(
        zip(_place_talents(turns, len(talents), affordable, power_options), talents, strict=True)
    )

    powers = needs.powers
    for index, turn in enumerate(turns):
        talent = talent_at.get(index)
        learned = powers[:per_option] if turn.spare > bool(talent) else ()
        powers = powers[len(learned) :]
        _award(builder, 1, _price(talent, house) if talent else 0)
        entry = LegWriter(builder.sheet, wish, needs).write(turn, learned, talent)
        builder.add(*entry.steps, filler=entry.filler, free_choice=entry.free_choice)
    _award(builder, goal.wanted.advancements, goal.wanted.character_points)

    cost = _in_words(len(turns), sum(prices)) or "no advancements"
    return Route(builder.entries, cost, is_cheapest, list(_notes(wish, needs, len(turns), sum(prices))))


def _cheapest(wish: Wish) -> tuple[Needs, list[Turn], bool]:
    """The shortest schedule of any way to the goal, and whether that is proved. All cost the same points."""
    start = wish.start
    above = len(ranks_above(start.rank))
    most = min(above, max(above, start.advancements) - wish.wanted.advancements)
    plain = wish.plain_needs()
    # No way can beat this. Without the cap, it ignores the class attribute's first die, which only some add.
    floor = Workload(start, plain, wish.house.replace(cap_specializations=False)).least(most)
    if floor > most:
        raise Impossible(_too_far(wish, plain))

    budget, is_proved = Budget(WORK), True
    schedulers = [Scheduler(start, needs, wish.house) for needs in wish.ways(plain)]
    best: tuple[Needs, list[Turn]] | None = None
    for least, scheduler in sorted(
        ((one.least(most, floor), one) for one in schedulers), key=lambda pair: pair[0]
    ):
        # Half of what is left, so that one hard way can't starve the others.
        share = Budget(budget.left // 2)
        budget.left -= share.left
        try:
            while least <= most and (turns := scheduler.within(most, share)) is not None:
                best, most = (scheduler.needs, turns), len(turns) - 1
        except OutOfWork:
            is_proved = False
        budget.left += max(share.left, 0)
    if best:
        return *best, is_proved
    if is_proved:
        raise Impossible(_too_far(wish, plain))
    raise Impossible(
        "No route was found that fits before Legend, though one may exist. Set a nearer goal first."
    )


def _too_far(wish: Wish, plain: Needs) -> str:
    start, house = wish.start, wish.house
    above = len(ranks_above(start.rank))
    if not above:
        return AT_LEGEND
    rising = sum(pips - start.attributes[name].total_pips for name, pips in plain.pips.items())
    amounts = {
        "pip": rising,
        "skill rank": sum(track.want - track.have for track in plain.tracks if not track.specialization),
        "specialization rank": sum(track.want - track.have for track in plain.tracks if track.specialization),
        "power": len(plain.powers),
        "talent": len(plain.talents),
    }
    derived = wish.derived
    parts = [
        wish.wanted.rank if plain.advancements else "",
        *(pluralize(number, name) for name, number in amounts.items() if number),
        *wish.bare_skills(plain),
        f"Strength Damage {derived.strength_damage}" if derived.strength_damage.total_pips else "",
        f"Toughness {derived.toughness}" if derived.toughness else "",
        f"{pluralize(wish.wanted.advancements, 'advancement')} in hand" if wish.wanted.advancements else "",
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


def _price(talent: GainTalent, house: HouseRules) -> int:
    rich = Advance().apply(Sheet(advancements=1, character_points=MAX_TALENT_POINTS), house)
    return rich.character_points - talent.apply(rich, house).character_points


def _place_talents(turns: Sequence[Turn], talents: int, affordable: int, power_options: int) -> list[int]:
    """Early for those that points in hand pay for and late for the rest, leaving room for the powers."""
    free = [index for index, turn in enumerate(turns) if turn.spare]
    unneeded = len(free) - power_options
    places: list[int] = []
    while len(places) < talents:
        index = free.pop(0 if len(places) < affordable else -1)
        if turns[index].spare > 1 or unneeded:
            unneeded -= turns[index].spare == 1
            places.append(index)
    return sorted(places)


def _award(builder: RouteBuilder[Sheet, HouseRules], advancements: int, points: int) -> None:
    """Have the GM bring the balances up to these."""
    steps: list[AnyStep] = [GrantAdvancement()] * (advancements - builder.sheet.advancements)
    for short in range(points - builder.sheet.character_points, 0, -LARGEST_AMOUNT):
        steps.append(AwardPoints(points=min(short, LARGEST_AMOUNT)))
    if steps:
        builder.add(*steps)


def _in_words(advancements: int, points: int) -> str:
    amounts = {"advancements": advancements, "character_points": points}
    return join_words(Sheet.amount(number, balance) for balance, number in amounts.items() if number > 0)


def _notes(wish: Wish, needs: Needs, advancements: int, points: int) -> Iterator[str]:
    start, wanted = wish.start, wish.wanted
    if awards := _in_words(
        advancements + wanted.advancements - start.advancements,
        points + wanted.character_points - start.character_points,
    ):
        yield f"The GM has yet to award {awards}."
    for talent in needs.talents:
        asked = wanted.talents.get(talent.name)
        if talent.drawback and not asked:
            yield f"{talent.drawback.name} can only come with a talent, which is yours to name."
        if talent.lifting > (asked.lifting if asked else 0):
            yield f"Strength Damage relies on the GM allowing a talent with lifting {talent.lifting:+}."


PLANNER = Planner(route=route, goals=GOALS)
