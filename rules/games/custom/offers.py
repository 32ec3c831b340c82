"""The steps to offer, and the level-up form that shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.dice import NeedsDice
from rules.engine.draft import Draft, Offer
from rules.engine.facts import Fact
from rules.engine.forms import field_key
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.creation_offers import creation_candidates
from rules.games.custom.display import balances, shown_members, to_spend
from rules.games.custom.game import Game
from rules.games.custom.rule_use import RuleUse
from rules.games.custom.sheet import Sheet
from rules.games.custom.step_specs import add_key
from rules.games.custom.steps import Choose, Lower, Raise, RuleStep
from rules.games.custom.values import SheetValues

# With more offers than this, the form opens one section at a time.
MAX_OFFERS_AT_ONCE = 60
OFFERS_IN_A_SECTION = 30


def candidates(sheet: Sheet, game: Game) -> Iterator[AnyStep]:
    """Yield every step that the form could offer. One that needs dice has a 1 on each."""
    for section in _sections(sheet.values(game)):
        yield from (step.with_lowest_faces(sheet, game) for step in section.steps)
    yield from creation_candidates(sheet.values(game))


def _moves(values: SheetValues, group: Group) -> Iterator[RuleStep]:
    """Yield each stat's raise, and then each lower. The names are the sheet's, so they aren't validated."""
    stats = values.members(group) if group.is_list else shown_members(values, group)
    for stat in stats if group.raise_rule else ():
        value = values.value(stat)
        if not group.is_list:
            yield Raise.model_construct(name=stat.name)
        elif group.has_ratings or value < 1:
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
    # `form_layout` fills in the rest.
    is_open: bool = False
    lines: Sequence[OfferLine] = ()
    has_picks: bool = False
    # Whether the character has any points to spend.
    has_points: bool = False

    @property
    def can_spend(self) -> bool:
        """Whether it may have something to buy. Without lines to go by, it may if there are points."""
        return any(line.offer.enabled for line in self.lines) if self.lines else self.has_points

    @property
    def add_key(self) -> str:
        """The key of the form that adds a name to its group."""
        return add_key(self.group) if self.group else ""


def _sections(values: SheetValues) -> Iterator[Section]:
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


@dataclass(frozen=True)
class FormLayout:
    balances: Sequence[Fact]
    sections: Sequence[Section]


def form_layout(draft: Draft[Sheet, Game], focus: str) -> FormLayout:
    values = draft.sheet.values(draft.house)
    sections = list(_sections(values))
    opened = {each.key for each in sections}
    has_points = bool(to_spend(draft.sheet, draft.house))
    picked = [step.name for step in draft.steps if isinstance(step, RuleStep)]
    if sum(len(each.steps) for each in sections) > MAX_OFFERS_AT_ONCE:
        with_last = (each.key for each in sections if any(step.name in picked[-1:] for step in each.steps))
        opened = {focus if focus in opened else next(with_last, sections[0].key)}
    for section in sections:
        section.is_open = section.key in opened
        section.has_points = has_points
        section.has_picks = any(step.name in picked for step in section.steps)
        if section.is_open:
            section.lines = [offer_line(draft, step) for step in section.steps]
    return FormLayout(balances(values), sections)


def offer_line(draft: Draft[Sheet, Game], step: RuleStep) -> OfferLine:
    offer, values = draft.offer(step), draft.sheet.values(draft.house)
    if isinstance(offer.refusal, NeedsDice):
        offer = draft.offer(step.with_lowest_faces(draft.sheet, draft.house))
    stat = None if isinstance(step, Choose) else values.find_stat(step.name)
    change, action = (
        _change(values, stat, step) if stat else ("", "Take" if isinstance(step, Raise) else "Pick")
    )
    return OfferLine(offer, step.name, change, action, _gives(step.rule_use(values)) if offer.enabled else "")


def _change(values: SheetValues, stat: Stat, step: RuleStep) -> tuple[str, str]:
    group, old, is_raise = stat.group, values.value(stat), isinstance(step, Raise)
    new = group.value_above(old) if is_raise else group.value_below(old)
    action = "Raise" if is_raise else "Lower"
    if group.is_list and (old <= 0 if is_raise else not new):
        action = "Take" if is_raise else "Give up"
    if not group.has_ratings:
        return "", action
    is_known = not (is_raise and stat.raise_rule and stat.raise_rule.by)
    ratings = [old, new] if new is not None and is_known else [old]
    return " → ".join(group.label_by_value.get(each) or values.rating(stat, each) for each in ratings), action


def _gives(use: RuleUse) -> str:
    rolled = [f"a roll for {name}" for name, formula in use.rule.gives.items() if formula.has_dice]
    return join_words([*rolled, *use.fixed_gifts_in_words])
