"""The sections in which the level-up form offers raises, lowers and options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.dice import NeedsDice
from rules.engine.draft import Draft, Offer
from rules.engine.forms import field_key
from rules.engine.names import without
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.display import shown_members
from rules.games.custom.gains import features_gained
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.step_specs import add_key
from rules.games.custom.steps import Choose, Lower, Raise, RuleStep
from rules.games.custom.values import SheetValues

# With more offers than this, the form opens one section at a time.
MAX_OFFERS_AT_ONCE = 60
OFFERS_IN_A_SECTION = 30
# Stands for a name that is yet to be typed.
ANY_NAME = "…"


def has_picker(group: Group) -> bool:
    """Return whether it is a long list to buy from. Its section then has only what the character has."""
    is_long = group.is_list and len(group.stats) > OFFERS_IN_A_SECTION
    return bool(is_long and group.raise_rule and not group.raise_rule.has_dice)


def may_buy_in(draft: Draft[Sheet, Game], group: Group) -> bool:
    """Return whether there may be something new to buy in a group, having tried one thing at most."""
    values = draft.sheet.values(draft.house)
    if group.raise_rule is None:
        return False
    if not group.is_open:
        return _has_points_for(values, group) or not group.raise_rule.cost
    parents = values.members(draft.house.groups[group.under]) if group.under else []
    step = Raise.model_construct(name=ANY_NAME, group=group.name, under=parents[0].name if parents else None)
    is_allowed = step.with_lowest_faces(draft.sheet, draft.house).try_on(draft.sheet, draft.house)
    return bool(is_allowed or ((group.under or has_picker(group)) and _has_points_for(values, group)))


def _has_points_for(values: SheetValues, group: Group) -> bool:
    return any(values.points[name] for name in group.charged_balances)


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
    for stat in stats if group.lower_rule else ():
        if (value := values.value(stat)) > group.min:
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

    @property
    def cache_key(self) -> tuple[object, ...]:
        """All that its line in the form shows."""
        offer = self.offer
        refusal = offer.refusal and (str(offer.refusal), vars(offer.refusal))
        return offer.step.to_json(), offer.price_in_words, offer.gated, refusal, *self[1:]


@dataclass
class Section:
    key: str
    title: str
    steps: Sequence[RuleStep]
    # For a group's last section: that group, whose form for a new name goes there.
    group: Group | None = None
    # `sections_of` fills in the rest.
    is_open: bool = False
    lines: Sequence[OfferLine] = ()
    has_picks: bool = False
    # Whether it has something to buy. If it isn't open, whether it may have.
    can_spend: bool = False

    @property
    def is_empty(self) -> bool:
        return not self.steps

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


def untried_sections(values: SheetValues) -> Iterator[Section]:
    for group in values.book.groups.values():
        moves, key = list(_moves(values, group)), f"group-{field_key(group.name)}"
        pages = [
            moves[start : start + OFFERS_IN_A_SECTION] for start in range(0, len(moves), OFFERS_IN_A_SECTION)
        ]
        for number, steps in enumerate(pages or [[]] * bool(group.is_open and group.raise_rule), 1):
            title = f"{group.name}: {steps[0].name} to {steps[-1].name}" if pages[1:] else group.name
            yield Section(f"{key}-{number}", title, steps, group if number >= len(pages) else None)
    if options := [Choose.model_construct(name=name) for name in values.book.options]:
        yield Section("options", "Options", options)


def sections_of(draft: Draft[Sheet, Game], focus: str, *, may_open_none: bool = False) -> list[Section]:
    """Return the sections. If they have many offers, at most one is open, by preference the `focus`."""
    values = draft.sheet.values(draft.house)
    sections = list(untried_sections(values))
    for section in sections:
        section.has_picks = any(map(section.has_step, draft.steps))
    opened = {each.key for each in sections}
    if sum(len(each.steps) for each in sections) > MAX_OFFERS_AT_ONCE:
        with_last = (each.key for each in sections if any(map(each.has_step, draft.steps[-1:])))
        opened = {focus if focus in opened or may_open_none else next(with_last, sections[0].key)}
    for section in sections:
        section.is_open = section.key in opened
        if section.is_open:
            section.lines = [offer_line(draft, step) for step in section.steps]
        section.can_spend = _can_spend(draft, section)
    return sections


def _can_spend(draft: Draft[Sheet, Game], section: Section) -> bool:
    values, group = draft.sheet.values(draft.house), section.group
    if any(line.offer.enabled for line in section.lines):
        return True
    if not section.is_open and section.steps:
        stat = values.find_stat(section.steps[0].name)
        if not (stat and stat.group.charged_balances) or _has_points_for(values, stat.group):
            return True
    return bool(group and group.is_open and not has_picker(group) and may_buy_in(draft, group))


def offer_line(draft: Draft[Sheet, Game], step: RuleStep) -> OfferLine:
    offer, values = draft.offer(step), draft.sheet.values(draft.house)
    if isinstance(offer.refusal, NeedsDice):
        offer = draft.offer(step.with_lowest_faces(draft.sheet, draft.house))
    stat = None if isinstance(step, Choose) else values.find_stat(step.name)
    change, action = (
        _change(values, stat, step) if stat else ("", "Take" if isinstance(step, Raise) else "Pick")
    )
    return OfferLine(
        offer, step.name, change, action, _gives(offer, step, draft.house) if offer.enabled else ""
    )


def _change(values: SheetValues, stat: Stat, step: RuleStep) -> tuple[str, str]:
    group, old, is_raise = stat.group, values.value(stat), isinstance(step, Raise)
    new = group.value_above(old) if is_raise else group.value_below(old)
    action = "Raise" if is_raise else "Lower"
    if group.is_list and (old <= 0 if is_raise else not new):
        action = "Take" if is_raise else "Give up"
    if not stat.has_ratings:
        return "", action
    is_known = not (is_raise and stat.raise_rule and stat.raise_rule.by)
    ratings = [old, new] if new is not None and is_known else [old]
    return " → ".join(group.label_by_value.get(each) or values.rating(stat, each) for each in ratings), action


def _gives(offer: Offer, step: RuleStep, game: Game) -> str:
    use = step.rule_use(before := offer.before.values(game))
    features = features_gained(before, offer.after.values(game), [use.stat] if use.stat else [])
    # The numbers that the rule itself gives are named once, and without the stand-in for their dice.
    features.numbers = without(features.numbers, *use.rule.gives)
    rolled = [f"a roll for {name}" for name, formula in use.rule.gives.items() if formula.has_dice]
    return join_words(filter(None, [*rolled, *use.fixed_gifts_in_words, features.in_brief]))
