"""The pages of the level-up form: a picker or a section of offers on each, in their order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.draft import Draft
from rules.engine.facts import Fact
from rules.engine.step import AnyStep
from rules.games.custom.choice_picker import ChoicePicker, choice_key, open_pickers
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.display import balances
from rules.games.custom.game import Game
from rules.games.custom.offers import Section, has_picker, may_buy_in, sections_of
from rules.games.custom.pickers import ListPicker, Picker, TickPicker
from rules.games.custom.sheet import Sheet
from rules.games.custom.step_specs import add_key


@dataclass(eq=False)
class Page:
    """It has either a picker or a section."""

    key: str
    title: str
    picker: Picker | None = None
    section: Section | None = None
    # The keys of the forms that it draws, with spaces between.
    forms: str = ""
    # How many choice picks are left here.
    left: int = 0
    can_spend: bool = False
    has_picks: bool = False
    # Whether the form goes on to the next page once there is nothing left to spend here.
    moves_on: bool = False

    def has_step(self, step: AnyStep) -> bool:
        return self.picker.owns(step) if self.picker else bool(self.section and self.section.has_step(step))


@dataclass(frozen=True)
class LevelUpLayout:
    balances: Sequence[Fact]
    pages: Sequence[Page]
    # These share one last page: what a player can do nothing with now, and the choices that allow a swap.
    idle_pages: Sequence[Page]
    swaps: Sequence[tuple[str, str]]

    @property
    def unloaded_pages(self) -> list[Page]:
        return [page for page in self.idle_pages if not (page.section and page.section.is_open)]

    @property
    def idle_forms(self) -> str:
        return " ".join(page.forms for page in self.idle_pages if page.section)


def level_up_layout(draft: Draft[Sheet, Game], focus: str) -> LevelUpLayout:
    game, pickers = draft.house, open_pickers(draft)
    keys = {picker.key for picker in pickers}
    swaps = {key: choice for key, choice in _swappable(draft).items() if key not in keys}
    if focus in swaps:
        pickers.append(ChoicePicker(draft, swaps.pop(focus)))
    # A choice with a count of its own, such as class levels, comes before those that things give picks of.
    pages = [_choice_page(picker) for picker in sorted(pickers, key=lambda picker: not picker.choice.count)]
    ticks = [_tick_page(draft)] if any(group.ticks for group in game.groups.values()) else []
    others = list(group_pages(draft, focus, is_choosing=any(page.can_spend for page in pages)))
    idle = [page for page in others if not (page.can_spend or page.has_picks or page.key == focus)]
    pages += [page for page in others if page not in idle] + ticks
    _put_choices_after_their_causes(pages, draft)
    titles = [(key, choice.name) for key, choice in swaps.items()]
    has_prices = others or any(choice.swap and choice.swap.cost for choice in game.choices.values())
    return LevelUpLayout(balances(draft.sheet.values(game)) if has_prices else (), pages, idle, titles)


def swap_links(draft: Draft[Sheet, Game]) -> list[tuple[str, str]]:
    """Return the page key and name of each choice in which the sheet's picks can be swapped for nothing."""
    return [(key, choice.name) for key, choice in _swappable(draft).items() if choice.has_free_swap]


def _swappable(draft: Draft[Sheet, Game]) -> dict[str, Choice]:
    choices = (draft.house.choices.get(name) for name in draft.sheet.picks)
    return {choice_key(each.name): each for each in choices if each and each.swap is not None}


def _choice_page(picker: ChoicePicker) -> Page:
    return Page(
        picker.key,
        picker.title,
        picker,
        forms=" ".join(picker.write_in_keys),
        left=max(picker.left, 0),
        can_spend=picker.left != 0,
        has_picks=bool(picker.picks),
        # Someone who has swapped one pick may well swap another.
        moves_on=len(picker.picked) == len(picker.picks),
    )


def _tick_page(draft: Draft[Sheet, Game]) -> Page:
    picker = TickPicker(draft)
    return Page(picker.key, picker.title, picker, has_picks=bool(picker.picks))


def group_pages(draft: Draft[Sheet, Game], focus: str, *, is_choosing: bool) -> Iterator[Page]:
    """Yield the pages on which stats are bought and options used."""
    lists = [ListPicker(draft, group) for group in draft.house.groups.values() if has_picker(group)]
    is_elsewhere = is_choosing or focus.startswith(("choice-", "list-"))
    for section in sections_of(draft, focus, may_open_none=is_elsewhere):
        title = section.title
        if section.group and has_picker(section.group) and not section.steps:
            continue
        if any(picker.title == title for picker in lists):
            title = f"Your {title}"
        forms = "" if section.group and has_picker(section.group) else section.add_key
        can_spend, has_picks = section.can_spend, section.has_picks
        yield Page(section.key, title, None, section, forms, can_spend=can_spend, has_picks=has_picks)
    for picker in lists:
        can_spend, forms = may_buy_in(draft, picker.group), add_key(picker.group)
        yield Page(
            picker.key, picker.title, picker, None, forms, can_spend=can_spend, has_picks=bool(picker.picks)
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
