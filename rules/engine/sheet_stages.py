"""The stages of making a character in a game whose starting sheet is typed, a part on each page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from rules.engine.budgets import BudgetLine
from rules.engine.creation import StageProgress
from rules.engine.draft import Draft
from rules.engine.sheet import H, S


@dataclass(frozen=True, kw_only=True)
class SheetStage(StageProgress):
    """A page with part of the character form. Its `key` names its partial in the game's sheet_form.html."""

    # The sheet's top-level keys that are typed here. They may depend only on earlier stages.
    parts: tuple[str, ...]
    # The names of the budget lines that stay in view here.
    budgets: tuple[str, ...] = ()

    def own_lines(self, lines: Iterable[BudgetLine]) -> list[BudgetLine]:
        return [line for line in lines if line.name in self.budgets]


@dataclass(frozen=True)
class SheetStages(Generic[S, H]):
    """A game's `creation_stages`. Called with a draft, it returns how far each stage has got."""

    stages: Sequence[SheetStage]
    budget_lines: Callable[[S, H], Iterable[BudgetLine]] = lambda sheet, house: ()
    cap_warnings: Callable[[S, H], Iterable[str]] = lambda sheet, house: ()

    def __call__(self, draft: Draft[S, H]) -> list[SheetStage]:
        return list(self._progress(draft.sheet, draft.house))

    def _progress(self, sheet: S, house: H) -> Iterator[SheetStage]:
        all_lines = list(self.budget_lines(sheet, house))
        so_far, past_caps = type(sheet)(), set[str]()
        for stage in self.stages:
            # A cap's warning belongs to the first stage by which the sheet is past it.
            before, so_far = so_far, so_far.replace(**{key: getattr(sheet, key) for key in stage.parts})
            warnings = [each for each in self.cap_warnings(so_far, house) if each not in past_caps]
            past_caps.update(warnings)
            lines, is_begun = stage.own_lines(all_lines), so_far != before
            warnings += [line.warning for line in lines if line.over]
            # What the sheet doesn't keep as a balance is lost at the end of creation.
            unused = [line for line in lines if line.left > line.unspent]
            if is_begun:
                warnings += [f"{line.name}: you have {line.status}." for line in unused]
            quiet = [
                line for line in lines if not (line.is_ceiling or line.over or (is_begun and line in unused))
            ]
            summary = " ".join(f"{line.name}: {line.amount}." for line in quiet if not line.is_empty)
            yield replace(stage, is_done=is_begun and not warnings, summary=summary, warnings=warnings)
