"""The copy of a sheet on which a player sets a goal."""

from campaigns.characters.sheet_form import SheetForm
from rules.engine.model import Json
from rules.engine.step import AnySheet


class GoalForm(SheetForm):
    """A sheet's form that may leave blank what a goal may leave out, such as a new ally's enemy."""

    keeps_blank_rows = True

    def _sheet_from(self, fields: Json) -> AnySheet:
        # The planner can't read the fields of a game that has a form of its own.
        complete = self.system.require_planner().goals.complete
        return super()._sheet_from(fields if self.spec else complete(self.base, fields))
