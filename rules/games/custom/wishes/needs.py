"""What stands in the way of a wish, in a player's words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from rules.engine.draft import Draft
from rules.engine.numbers import LARGEST
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price
from rules.engine.words import join_words
from rules.games.custom.choices import offers
from rules.games.custom.constructs.group import Stat
from rules.games.custom.gains import is_level
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.choice_steps import ChoiceDrop
from rules.games.custom.steps.rule_use import RuleUse
from rules.games.custom.steps.sheet_changes import with_value
from rules.games.custom.values import SheetValues
from rules.games.custom.wishes.aim import Aim, Attempt, OwnDraft, UncheckedPick, cost_of
from rules.games.custom.wishes.options import MAX_STEPS

MAX_SOURCES_NAMED = 3


class Growth(NamedTuple):
    """A number on the sheet that could rise."""

    # The first is what the sheet has now.
    numbers: range
    sheet_at: Callable[[int], Sheet]
    write: Callable[[int], str]
    # None for a balance.
    stat: Stat | None = None


def needs(aim: Aim, tried: Attempt) -> list[str]:
    """Return the sentences for an attempt that failed. Some may be blank."""
    if aim.stat.raise_rule:
        return _needs_of_raises(aim, tried)
    is_short_of_picks = aim.choices and not tried.is_there
    sentences = (list(_swaps(aim)) or _needs_of_picks(aim)) if is_short_of_picks else []
    if is_short_of_picks and aim.draft.holds.applicable and aim.is_in_reach_alone:
        sentences.insert(0, "A waiting proposal holds the pick that it needs.")
    return sentences or ([str(tried.refusal)] if tried.refusal else _sources(aim))


def _needs_of_raises(aim: Aim, tried: Attempt) -> list[str]:
    price, obstacle = _price_of_raises(aim, tried.draft)
    draft, rule, in_words = aim.draft, aim.stat.raise_rule, aim.draft.ruleset.price_in_words
    free = {name: draft.spendable[name] for name in price}
    has = ""
    if any(amount > free[name] for name, amount in price.items()):
        has = f", and you have {in_words(free) if len(free) > 1 else sum(free.values())}"
        has += " besides what is set aside" if price.keys() & draft.holds.price else ""
    elif not (obstacle or aim.roll(tried)):
        obstacle = str(tried.refusal or "")
    subject = "The next raise" if rule and rule.by else "It"
    sentences = [f"{subject} costs {in_words(price)}{has}."] if price else []
    if tried.draft.steps and not tried.draft.refusal:
        rating = tried.draft.sheet_after_proposals.values(aim.game).rating(aim.stat)
        return [*sentences, f"You can reach {rating} now.", obstacle and f"Beyond that: {obstacle}"]
    return [*sentences, obstacle]


def _price_of_raises(aim: Aim, draft: OwnDraft) -> tuple[Price, str]:
    """Return the draft's price with that of the raises after it, and what stops the first that fails.

    If a cap is in the way, there is no price to give.
    """
    price, obstacle, sheet = Counter(draft.price), "", draft.sheet_after_proposals
    for _ in range(MAX_STEPS + 1):
        if (values := sheet.values(aim.game)).value(aim.stat) >= aim.target:
            return price, obstacle
        step = aim.next_raise(values)
        try:
            use = step.rule_use(values)
        except Refusal as refusal:
            return {}, str(refusal)
        unmet = [_why_unmet(use), draft.ruleset.judge(step, sheet, draft.holds.sheet).refusal]
        obstacle = obstacle or " ".join(filter(None, unmet))
        if use.rule.by:
            return use.price, obstacle
        price.update(use.price)
        sheet = with_value(sheet, values, aim.stat, use.words["new"]).known_to_fit(aim.game)
    return {}, f"It is more than {MAX_STEPS} raises away."


def _swaps(aim: Aim) -> Iterator[str]:
    """Yield a sentence for each choice in which giving one pick back would make room."""
    values = aim.draft.sheet.values(aim.game)
    for choice in (each for each in aim.choices if each.swap is not None and offers(values, each, aim.stat)):
        names = filter(None, values.choice_picks(choice))
        drops = (ChoiceDrop.model_construct(choice=choice.name, name=name) for name in names)
        tries = (aim.attempt(aim.draft.with_steps([drop])) for drop in drops)
        if any(each.is_there and not each.refusal for each in tries):
            yield f"You can swap a pick of {choice.name} for it."


def _needs_of_picks(aim: Aim) -> list[str]:
    """Return the least level or amount with which the picks could be made, and what that leaves unmet."""

    def attempt(aim: Aim, growth: Growth, number: int) -> Attempt:
        sheet = growth.sheet_at(number).known_to_fit(aim.game)
        # The library doesn't judge a GM's picks.
        return aim.attempt(Draft(aim.draft.ruleset, sheet, by_gm=aim.pick_type is UncheckedPick))

    def is_enough(aim: Aim, growth: Growth, unmet: Sequence[str], number: int) -> bool:
        tried = attempt(aim, growth, number)
        return tried.is_there and len(_unmet(tried.draft)) <= len(unmet)

    refusal = None
    for trying, growth in product([aim, replace(aim, pick_type=UncheckedPick)], _growths(aim)):
        numbers, write = growth.numbers, growth.write
        if not (furthest := attempt(trying, growth, numbers[-1])).is_there:
            refusal = refusal or furthest.refusal
            continue
        unmet = _unmet(furthest.draft)
        place = bisect_left(numbers, True, key=partial(is_enough, trying, growth, unmet))
        cost = f"It would cost {cost_of(attempt(trying, growth, numbers[place]).draft) or 'nothing'}."
        if place:
            verb = "also needs" if unmet else "needs"
            lack = f"It {verb} {write(numbers[place])}, and you have {write(numbers[0])}."
            return [*unmet, lack, _rise_in_reach(aim, growth, numbers[place]), cost]
        if unmet:
            return [*unmet, cost]
    return [str(refusal)] if refusal else []


def _unmet(draft: OwnDraft) -> list[str]:
    """Return each requirement, the game's or the library's, that the draft's unchecked picks don't meet."""
    refusals: list[str] = []
    for pick in draft.picks:
        if isinstance(step := pick.step, UncheckedPick):
            uses = step.requirements(step.rule_use(pick.before.values(draft.house)))
            refusals += map(_why_unmet, uses)
        refusals.append(draft.ruleset.judge(step, pick.before).refusal if draft.by_gm else "")
    return list(dict.fromkeys(filter(None, refusals)))


def _why_unmet(use: RuleUse) -> str:
    try:
        use.check_requirement()
    except Refusal as refusal:
        return str(refusal)
    return ""


def _rise_in_reach(aim: Aim, growth: Growth, number: int) -> str:
    """Return how far the level that a wish needs can be taken now, or "" if it can't."""
    if growth.stat is None or (draft := Aim(aim.draft, growth.stat, number).attempt(aim.draft).draft).refusal:
        return ""
    level = draft.sheet_after_proposals.values(aim.game).value(growth.stat)
    return f"You can take {growth.write(level)} now."


def _growths(aim: Aim) -> Iterator[Growth]:
    """Yield what could bring more picks: the character's levels, what the counts read, and balances."""
    sheet = aim.draft.sheet_after_proposals.without_transient_state()
    values, game = sheet.values(aim.game), aim.game
    counted = (quantity.name for choice in aim.choices for quantity in game.read_by(choice.count))
    held = (stat for name in values.all_values if (stat := game.stats.get(name)) and is_level(stat))
    levels = sorted(held, key=values.value, reverse=True)
    for stat in dict.fromkeys([*levels, *filter(None, map(game.stats.get, counted))]):
        value, cap = values.value(stat), values.cap(stat)
        if stat is not aim.stat and (cap is None or cap > value):
            numbers = range(value, (value + MAX_STEPS if cap is None else cap) + 1)
            yield Growth(
                numbers, partial(with_value, sheet, values, stat), partial(_rated, values, stat), stat
            )
    for name, balance in game.points.items():
        numbers = range(sheet.points[name], sheet.points[name] + LARGEST)
        yield Growth(numbers, partial(_with_points, sheet, name), balance.amount)


def _sources(aim: Aim) -> list[str]:
    """Return what brings a pick for the stat, and what grants it, with the character's own things first."""
    values, name, stats = aim.draft.sheet.values(aim.game), aim.stat.name, aim.game.stats.values()
    choices = [choice.name for choice in aim.choices]
    with_picks = [
        each.name for each in stats if each.effects.picks.keys() & choices and not values.value(each)
    ]
    granting = [each for each in stats if name in each.effects.grants]
    own = [each for each in granting if values.value(each) > 0]
    rows = [_row_of(values, each, each.effects.grants[name]) for each in own or granting]
    sentences = [f"It comes with {_some_of(rows)}."] if rows else []
    if with_picks and not own:
        also = [f"It also comes with {_some_of(rows)}."] if rows else []
        return [f"It takes a pick from {_some_of(with_picks)}.", *also]
    if choices and not rows:
        return [f"It takes a pick of {_some_of(choices)}, and you have none left."]
    return sentences or [f"No rule gives it. Ask the {aim.game.gm_title}."]


def _with_points(sheet: Sheet, balance: str, amount: int) -> Sheet:
    return sheet.replace(points=sheet.points | {balance: amount})


def _rated(values: SheetValues, stat: Stat, value: int) -> str:
    return f"{stat.name} {values.rating(stat, value)}"


def _row_of(values: SheetValues, source: Stat, row: int) -> str:
    """Return such as "Fighter 5". A subclass's rows follow its class: "Champion at level 7"."""
    if row <= 1:
        return source.name
    return f"{source.name} at level {row}" if source.effects.follows else _rated(values, source, row)


def _some_of(names: Sequence[str]) -> str:
    if len(names) > MAX_SOURCES_NAMED:
        names = [*names[:MAX_SOURCES_NAMED], "others"]
    return join_words(names, "or")
