"""The level-up form's pages, which players see as steps. One is shown at a time."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True, eq=False)
class WizardPage:
    """One page of the level-up form. docs/adding-a-game.md describes it, under the `wizard_page` tag."""

    key: str
    title: str
    # For a page that is drawn only while it is shown: the function that draws it.
    html: str | Callable[[], str] = ""
    note: str = ""
    can_spend: bool = False
    is_done: bool = False
    forms: Collection[str] = ()
    moves_on: bool = False
    opens: bool = False

    @property
    def is_on_demand(self) -> bool:
        return callable(self.html)


REVIEW = WizardPage("review", "Review")


@dataclass(kw_only=True)
class Wizard:
    """Collects the pages while a game's template is rendered, and then decides which to show."""

    # The type names of the draft's picks.
    picked: Collection[str]
    # Whether more picks are needed before the draft can be submitted.
    is_incomplete: bool
    # The key of the page that was asked for, or else of the one that was being shown.
    wanted: str
    # The key of a step's form that must be seen, as when it has an error.
    form_to_show: str
    has_just_picked: bool
    game_pages: list[WizardPage] = field(default_factory=list)

    @property
    def pages(self) -> list[WizardPage]:
        return [*self.game_pages, REVIEW]

    @cached_property
    def page_with_form(self) -> WizardPage | None:
        return next((page for page in self.game_pages if self.form_to_show in page.forms), None)

    @cached_property
    def current(self) -> WizardPage:
        if self.page_with_form:
            return self.page_with_form
        for page, _, following in self.neighbours:
            if page.key == self.wanted:
                has_ended = page.moves_on and self.has_just_picked and not page.can_spend
                return following if following and has_ended else page
        fallback = REVIEW if self.picked else self.pages[0]
        return next((page for page in self.game_pages if page.can_spend or page.opens), fallback)

    @cached_property
    def neighbours(self) -> list[tuple[WizardPage, WizardPage | None, WizardPage | None]]:
        """Each page, with where its Back and Next lead."""
        return [
            (page, self._back_from(index), self._next_from(index)) for index, page in enumerate(self.pages)
        ]

    @property
    def neighbours_of_drawn(self) -> list[tuple[WizardPage, WizardPage | None, WizardPage | None]]:
        """The `neighbours` of the pages that are in the HTML."""
        return [each for each in self.neighbours if each[0] is self.current or not each[0].is_on_demand]

    def _back_from(self, index: int) -> WizardPage | None:
        """Return the nearest earlier page with something to spend or already picked, or else the first."""
        earlier = self.game_pages[:index]
        in_use = (page for page in reversed(earlier) if page.can_spend or page.is_done)
        return next(in_use, earlier[0] if earlier else None)

    def _next_from(self, index: int) -> WizardPage | None:
        """Return the next page with something to spend. If picks are missing, that may be an earlier page."""
        earlier = self.game_pages[:index] if self.is_incomplete else []
        last = REVIEW if index < len(self.game_pages) else None
        return next((page for page in (*self.game_pages[index + 1 :], *earlier) if page.can_spend), last)
