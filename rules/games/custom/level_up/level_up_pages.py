"""The pages of the level-up form: a picker or a section of offers on each, in their order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.engine.draft import Draft
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.rule import MOVE_WORDS
from rules.games.custom.game import Game
from rules.games.custom.level_up.choice_picker import ChoicePicker, choice_key, open_pickers
from rules.games.custom.level_up.offers import (
    OFFERS_IN_A_SECTION,
    OfferLine,
    Section,
    has_many_offers,
    has_picker,
    offer_line,
    sections_of,
)
from rules.games.custom.level_up.pickers import ListPicker, Picker, TickPicker, take_step, why_list_is_full
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Choose, Raise
from rules.games.custom.steps.rule_step import RuleStep
from rules.games.custom.steps.step_specs import add_key
from rules.games.custom.values import SheetValues

# Stands for a name that is yet to be typed.
ANY_NAME = "…"
# With more offers than this, whether a page has something to buy is a guess, and they aren't each tried.
MAX_OFFERS_TRIED = 200


@dataclass(eq=False)
class Page:
    """A picker, a section of offers, or with neither the last page."""

    draft: Draft[Sheet, Game]
    key: str
    title: str
    picker: Picker | None = None
    section: Section | None = None
    # The group whose form for a new name goes here.
    group: Group | None = None
    # The keys of the forms that it draws, with spaces between.
    forms: str = ""
    # How many choice picks are left here.
    left: int = 0
    can_spend: bool = False
    # Whether the form goes on to the next page once there is nothing left to spend here.
    moves_on: bool = False
    # Whether the game has too many offers for its sections to be drawn together.
    is_one_of_many: bool = False
    # Whether the form opens here, though there is something to pick on another page.
    opens: bool = False

    @property
    def advances(self) -> bool:
        """False for a page of things that aren't earned, such as armour or traumas."""
        group = self.group or (self.section and self.section.group)
        return not (group and _is_unearned(group, self.draft.sheet.values(self.draft.house)))

    def has_step(self, step: AnyStep) -> bool:
        return self.picker.owns(step) if self.picker else bool(self.section and self.section.has_step(step))

    @cached_property
    def has_picks(self) -> bool:
        return any(map(self.has_step, self.draft.steps))

    @cached_property
    def why_full(self) -> str:
        """Why nothing more can be taken from its list, or "" if there is room."""
        group = self.section and self.section.list_group
        return why_list_is_full(self.draft, group) if group else ""

    @cached_property
    def lines(self) -> list[OfferLine]:
        """Its offers. A full list has only those for what the character has."""
        steps = self.section.steps if self.section else ()
        if self.why_full:
            steps = _without_takes(self.draft, steps)
        return [offer_line(self.draft, step) for step in steps]


@dataclass(frozen=True)
class LevelUpLayout:
    pages: Sequence[Page]
    # One page has these: what a player can do nothing with now, and the choices that allow a swap.
    idle_pages: Sequence[Page]
    swaps: Sequence[tuple[str, str]]
    # What is still to be earned, such as "300 XP", or "".
    to_earn: str


def level_up_layout(draft: Draft[Sheet, Game], focus: str) -> LevelUpLayout:
    game, pickers = draft.house, open_pickers(draft)
    keys = {picker.key for picker in pickers}
    swaps = {key: choice for key, choice in _swappable(draft).items() if key not in keys}
    if focus in swaps:
        pickers.append(ChoicePicker(draft, swaps.pop(focus)))
    # A choice with a count of its own, such as class levels, comes before those that things give picks of.
    pages = [_choice_page(picker) for picker in sorted(pickers, key=lambda picker: not picker.choice.count)]
    others = group_pages(draft)
    idle = [page for page in others if not (page.can_spend or page.has_picks or page.key == focus)]
    pages += [page for page in others if page not in idle]
    _put_choices_after_their_causes(pages, draft)
    to_earn, forms = _to_earn(draft.sheet.values(game)), " ".join(page.forms for page in idle)
    in_use = [page for page in pages if page.can_spend or page.has_picks]
    if (idle or to_earn) and in_use and not any(page.advances for page in in_use):
        pages.insert(0, Page(draft, "more", "To advance", forms=forms, opens=True))
    elif idle or swaps:
        pages.append(Page(draft, "more", "More" if swaps else "Not yet", forms=forms))
    if any(group.ticks for group in game.groups.values()):
        # It is never the first page, at which the form opens when there is nothing to spend.
        pages.insert(max(len(pages) - bool(idle or swaps), 1), _picker_page(TickPicker(draft)))
    return LevelUpLayout(
        pages=pages,
        # A lone stat, such as a level, is what a player most often looks for there.
        idle_pages=sorted(idle, key=lambda page: not (page.section and len(page.section.steps) == 1)),
        swaps=[(key, choice.name) for key, choice in swaps.items()],
        to_earn=to_earn,
    )


def _to_earn(values: SheetValues) -> str:
    """Return how far each balance is from its next mark, such as "300 XP"."""
    balances = values.book.points.values()
    gaps = ((each, values.work_out(each.next) - values.points[each.name]) for each in balances if each.next)
    return join_words([balance.amount(gap) for balance, gap in gaps if gap > 0], "or")


def _is_unearned(group: Group, values: SheetValues) -> bool:
    """Return whether a group's things come and go for nothing, whatever the character's level and points."""
    rule = group.raise_rule
    if group.charged_balances or not (group.lower_rule or (group.is_list and rule and rule.approval)):
        return False
    bounds = filter(None, [rule.requires if rule else None, group.max_count])
    read = (values.find_stat(each.name) for formula in bounds for each in formula.references)
    return all(stat and stat.group.is_list for stat in read)


def swap_links(draft: Draft[Sheet, Game]) -> list[tuple[str, str]]:
    """Return the page key and name of each choice in which the sheet's picks can be swapped for nothing."""
    return [(key, choice.name) for key, choice in _swappable(draft).items() if choice.has_free_swap]


def _swappable(draft: Draft[Sheet, Game]) -> dict[str, Choice]:
    choices = (draft.house.choices.get(name) for name in draft.sheet.picks)
    return {choice_key(each.name): each for each in choices if each and each.swap is not None}


def _picker_page(picker: Picker) -> Page:
    return Page(picker.draft, picker.key, picker.title, picker)


def _choice_page(picker: ChoicePicker) -> Page:
    return replace(
        _picker_page(picker),
        forms=" ".join(picker.write_in_keys),
        left=max(picker.left, 0),
        can_spend=picker.left != 0,
        # Someone who has swapped one pick may well swap another.
        moves_on=len(picker.picked) == len(picker.picks),
    )


def group_pages(draft: Draft[Sheet, Game]) -> list[Page]:
    """Return the pages on which stats are bought and options used. A long list keeps its group's place."""
    sections = list(sections_of(draft.sheet.values(draft.house)))
    long_lists = list(filter(has_picker, draft.house.groups.values()))
    offers = sum(len(each.steps) for each in sections) + sum(len(each.stats) for each in long_lists)
    is_guessed = offers > MAX_OFFERS_TRIED
    pages, places = list(_section_pages(draft, sections, is_guessed=is_guessed)), list(draft.house.groups)

    def place_of(page: Page) -> int:
        group = page.section.group if page.section else page.group
        return places.index(group.name) if group else -1

    for page in (_list_page(draft, each, is_guessed=is_guessed) for each in long_lists):
        later = (index for index, other in enumerate(pages) if place_of(other) > place_of(page))
        pages.insert(next(later, len(pages)), page)
    return pages


def _section_pages(
    draft: Draft[Sheet, Game], sections: Sequence[Section], *, is_guessed: bool
) -> Iterator[Page]:
    values, are_many = draft.sheet.values(draft.house), has_many_offers(sections)
    for section in sections:
        page = Page(draft, section.key, section.title, section=section, is_one_of_many=are_many)
        if section.group and has_picker(section.group):
            page.title = f"Your {section.title}"
        elif section.group:
            page.group, page.forms = section.group, section.add_key
        steps = _without_takes(draft, section.steps) if page.why_full else section.steps
        stat = values.find_stat(steps[0].name) if steps and not isinstance(steps[0], Choose) else None
        if stat and is_closed(values, stat.group):
            steps = [step for step in steps if not isinstance(step, Raise)]
        can_buy = (
            _may_afford(values, stat.group)
            if is_guessed and stat and steps and not section.is_ticked
            else _any_is_allowed(draft, steps)
        )
        page.can_spend = can_buy or bool(page.group and _can_add_to(draft, page.group))
        if section.steps or page.group:
            yield page


def _list_page(draft: Draft[Sheet, Game], group: Group, *, is_guessed: bool) -> Page:
    values = draft.sheet.values(draft.house)
    can_buy = not is_closed(values, group) and (
        _may_afford(values, group) if is_guessed else _any_is_allowed(draft, map(take_step, group.stats))
    )
    page = _picker_page(ListPicker(draft, group))
    return replace(page, group=group, forms=add_key(group), can_spend=can_buy or _can_add_to(draft, group))


def _without_takes(draft: Draft[Sheet, Game], steps: Sequence[RuleStep]) -> list[RuleStep]:
    values = draft.sheet.values(draft.house)
    return [step for step in steps if (stat := values.find_stat(step.name)) and values.value(stat) > 0]


def _may_afford(values: SheetValues, group: Group) -> bool:
    """Return a guess for a group with too many things to try: whether it is free, or there are points."""
    return not group.charged_balances or any(values.points[name] for name in group.charged_balances)


def is_closed(values: SheetValues, group: Group) -> bool:
    """Return whether one requirement, the same for all of a group's stats, keeps each from being raised."""
    requires = group.raise_rule and group.raise_rule.requires
    if not requires or requires.uses(*MOVE_WORDS) or any(stat.own_requirement for stat in group.stats):
        return False
    return not values.work_out(requires)


def _can_add_to(draft: Draft[Sheet, Game], group: Group) -> bool:
    values = draft.sheet.values(draft.house)
    if not (group.is_open and group.raise_rule) or is_closed(values, group):
        return False
    parents = values.members(draft.house.groups[group.under]) if group.under else []
    places = [stat.name for stat in parents[:OFFERS_IN_A_SECTION]] or [""]
    steps = (Raise.model_construct(name=ANY_NAME, group=group.name, under=under or None) for under in places)
    return _any_is_allowed(draft, steps)


def _any_is_allowed(draft: Draft[Sheet, Game], steps: Iterable[RuleStep]) -> bool:
    """Return whether the rules allow one of the steps, both with and without the waiting proposals."""
    game = draft.house
    sheets = [draft.sheet, draft.sheet_after_proposals] if draft.holds.applicable else [draft.sheet]
    return any(
        all(step.with_lowest_faces(each, game).try_on(each, game) for each in sheets) for step in steps
    )


def _put_choices_after_their_causes(pages: list[Page], draft: Draft[Sheet, Game]) -> None:
    """Move each choice that a pick gave picks of to just after that pick's page, which then moves on."""
    settled: list[Page] = []
    for pick in draft.picks if draft.house.choices else ():
        if (cause := next((page for page in pages if page.has_step(pick.step)), None)) is None:
            continue
        settled.append(cause)
        was, now = (sheet.values(draft.house).choice_counts for sheet in (pick.before, pick.after))
        keys = {choice_key(name) for name, count in now.items() if count > was.get(name, 0)}
        if opened := [page for page in pages if page.key in keys and page not in settled]:
            pages[:] = [page for page in pages if page not in opened]
            after = pages.index(cause) + 1
            pages[after:after] = opened
            settled += opened
            cause.moves_on = True
