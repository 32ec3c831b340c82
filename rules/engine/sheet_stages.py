"""The stages of making a character in a game whose starting sheet is typed, a part on each page."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SheetStage:
    # Names the stage in its URL, and its partial in the game's sheet_form.html.
    key: str
    title: str
    help: str
    # The sheet's top-level keys that are typed here.
    parts: tuple[str, ...]
    # The names of the budget lines that stay in view here.
    budgets: tuple[str, ...] = ()
