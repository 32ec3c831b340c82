"""The sections in which the level-up form offers raises, lowers and options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from rules.engine.dice import NeedsDice
from rules.engine.draft import Draft, Offer
from rules.engine.forms import field_key
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.display import shown_members
from rules.games.custom.gains import features_gained
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Choose, Lower, Raise
from rules.games.custom.steps.rule_step import RuleStep
from rules.games.custom.steps.step_specs import add_key
from rules.games.custom.values import SheetValues

# With more offers than this, a page shows one section at a time.
MAX_OFFERS_AT_ONCE = 60
OFFERS_IN_A_SECTION = 30
TAKE = "Take"


def has_picker(group: Group) -> bool:
    """Return whether it is a long list to buy from. Its section then has only what the character has."""
    is_long = group.is_list and len(group.stats) > OFFERS_IN_A_SECTION
    return bool(is_long and group.raise_rule and not group.raise_rule.has_dice)


def _moves(values: SheetValues, group: Group) -> Iterator[RuleStep]:
    """Yield each stat's raise, and then each lower. The names are the sheet's, so they aren't validated."""
    if not (group.raise_rule or group.lower_rule):
        return
    if not group.is_list:
        stats = shown_members(values, group)
    else:
        stats = values.members(group) if group.raise_rule and not has_picker(group) else values.held(group)
    for stat in stats if group.raise_rule else ():
        value = values.value(stat)
        if not group.is_list:
            yield Raise.model_construct(name=stat.name)
        elif stat.has_ratings or value < 1:
            yield Raise.model_construct(name=stat.name, group=group.name, to=group.value_above(value))
    # A new character takes back what it picked from a list in the choice that picked it.
    picked = {*chain(*values.picks.values())} if values.is_creating and group.is_list else set()
    for stat in stats if group.lower_rule else ():
        if (value := values.value(stat)) > group.min and stat.name not in picked:
            yield Lower.model_construct(
                name=stat.name, to=max(group.value_below(value) or 0, 0) if group.is_list else None
            )


class OfferLine(NamedTuple):
    offer: Offer
    name: str
    # Such as "2 → 3".
    change: str
    action: str
    # What it gives, if that needs no dice.
    gives: str
    # What it takes away, such as "3 Armor Class".
    loses: str


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    steps: Sequence[RuleStep]
    # For a group's last section: that group, whose form for a new name goes there.
    group: Group | None = None
    # Whether it has the raises of a group's ticked stats, which the group's other sections then lack.
    is_ticked: bool = False
    # The list that its steps take from, if they do.
    list_group: Group | None = None

    def has_step(self, step: AnyStep) -> bool:
        """Return whether a step is about one of its stats or options, or adds to its group."""
        if not isinstance(step, RuleStep):
            return False
        adds_here = self.group is not None and isinstance(step, Raise) and step.group == self.group.name
        return adds_here or any(each.name == step.name for each in self.steps)

    @property
    def add_key(self) -> str:
        """The key of the form that adds a name to its group."""
        return add_key(self.group) if self.group else ""


def ticked_raises(values: SheetValues, group: Group) -> list[RuleStep]:
    """Return the raises of a group's ticked stats, as many as fit in a section."""
    moves = _moves(values, group) if group.ticks and values.ticks else ()
    raises: list[RuleStep] = [each for each in moves if isinstance(each, Raise) and each.name in values.ticks]
    return raises[:OFFERS_IN_A_SECTION]


def sections_of(values: SheetValues) -> Iterator[Section]:
    """Yield the sections of ticked stats, then each group's, then the options."""
    ticked = {group: ticked_raises(values, group) for group in values.book.groups.values()}
    for group, raises in ticked.items():
        if raises:
            yield Section(f"ticked-{field_key(group.name)}", f"Ticked {group.name}", raises, is_ticked=True)
    for group, raises in ticked.items():
        moves = [each for each in _moves(values, group) if each not in raises]
        key = f"group-{field_key(group.name)}"
        pages = [
            moves[start : start + OFFERS_IN_A_SECTION] for start in range(0, len(moves), OFFERS_IN_A_SECTION)
        ]
        if not pages and group.is_open and group.raise_rule:
            # The section has only the form for adding something.
            pages = [[]]
        for number, steps in enumerate(pages, 1):
            title = f"{group.name}: {steps[0].name} to {steps[-1].name}" if pages[1:] else group.name
            last_of, list_group = group if number >= len(pages) else None, group if group.is_list else None
            yield Section(f"{key}-{number}", title, steps, last_of, list_group=list_group)
    if options := [Choose.model_construct(name=name) for name in values.book.options]:
        yield Section("options", "Options", options)


def has_many_offers(sections: Sequence[Section]) -> bool:
    return sum(len(each.steps) for each in sections) > MAX_OFFERS_AT_ONCE


def offer_line(draft: Draft[Sheet, Game], step: RuleStep) -> OfferLine:
    offer = draft.offer(step)
    values = offer.before.values(draft.house)
    if isinstance(offer.refusal, NeedsDice):
        offer = draft.offer(step.with_lowest_faces(draft.sheet, draft.house))
    stat = None if isinstance(step, Choose) else values.find_stat(step.name)
    change, action = (
        _change(values, stat, step) if stat else ("", TAKE if isinstance(step, Raise) else "Pick")
    )
    gives, loses = _gives_and_loses(offer, step, draft.house) if offer.enabled else ("", "")
    return OfferLine(offer, step.name, change, action, gives, loses)


def _change(values: SheetValues, stat: Stat, step: RuleStep) -> tuple[str, str]:
    group, old, is_raise = stat.group, values.value(stat), isinstance(step, Raise)
    new = group.value_above(old) if is_raise else group.value_below(old)
    if isinstance(step, Raise) and step.to is not None and step.to > old:
        # A waiting proposal may lower it first.
        new = step.to
    action = "Raise" if is_raise else "Lower"
    if group.is_list and (old <= 0 if is_raise else not new):
        action = TAKE if is_raise else "Give up"
    if not stat.has_ratings or (action == "Give up" and stat.score):
        return "", action
    is_known = not (is_raise and stat.raise_rule and stat.raise_rule.by)
    ratings = [old, new] if new is not None and is_known else [old]
    written = dict.fromkeys(group.label_by_value.get(each) or values.rating(stat, each) for each in ratings)
    return " → ".join(written), action


def _gives_and_loses(offer: Offer, step: RuleStep, game: Game) -> tuple[str, str]:
    use = step.rule_use(before := offer.before.values(game))
    features = features_gained(before, offer.after.values(game), [use.stat] if use.stat else [])
    # The numbers that the rule itself gives are named once, and without the stand-in for their dice.
    features = features.without(*use.rule.gives)
    rolled = [f"a roll for {name}" for name, formula in use.rule.gives.items() if formula.has_dice]
    gifts = [*rolled, *use.fixed_gifts_in_words, features.without_losses().in_brief]
    return join_words(filter(None, gifts)), features.lost
