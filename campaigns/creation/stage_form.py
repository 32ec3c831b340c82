"""The character form as one stage has it, with only some of the sheet's parts."""

from functools import cached_property

from django.http import QueryDict

from campaigns.characters.access import CharacterAccess
from campaigns.characters.item_notes import stored_write_ins
from campaigns.characters.sheet_form import SheetForm, drop_part
from campaigns.library.write_ins import WriteIn
from rules.engine.budgets import Budgets
from rules.engine.model import Json
from rules.engine.refusals import Malformed, Refusal
from rules.engine.sheet_stages import SheetStage
from rules.engine.step import AnySheet


class TypedStageForm(SheetForm):
    def __init__(self, access: CharacterAccess, stage: SheetStage, data: QueryDict | None = None) -> None:
        self.stage, self.saved = stage, access.character.sheet
        write_ins = stored_write_ins(access.character)
        super().__init__(access.seat, self.saved, data, at_creation=True, write_ins=write_ins)
        self.state.has_steppers = True
        # The whole page is drawn again on each change.
        self.state.live_lists.clear()

    def own_parts(self, sheet: AnySheet) -> Json:
        return {key: value for key, value in sheet.to_json().items() if key in self.stage.parts}

    def _posted_base(self, data: QueryDict) -> AnySheet | None:
        """Return this stage's parts as the page had them, and if they fit, the others as they are saved."""
        if (posted := super()._posted_base(data)) is None:
            return None
        try:
            return posted.from_json(self.saved.to_json() | self.own_parts(posted), stored=True)
        except Refusal:
            return posted

    def _sheet_from(self, fields: Json) -> AnySheet:
        """Leave out whatever on other stages can't stand with this one, such as a lost attribute's skills."""
        while True:
            try:
                return super()._sheet_from(fields)
            except Malformed as malformed:
                paths = {problem.path[:2] for problem in malformed.problems}
                if any(not path or path[0] in self.stage.parts for path in paths):
                    raise
                if not [path for path in paths if drop_part(fields, *path)]:
                    raise

    def left_out_of(self, sheet: AnySheet) -> list[str]:
        """Return the names from other stages that this form's sheet has lost."""
        kept = sheet.to_json()
        return [
            name
            for key, names in self.base.to_json().items()
            if key not in self.stage.parts and isinstance(names, dict)
            for name in names
            if name not in kept[key]
        ]

    def write_ins(self) -> list[WriteIn]:
        """Return each write-in's description, and a blank one for each that has been emptied."""
        emptied = [
            WriteIn(box.key[0], box.name, "")
            for box in self.names.boxes
            if box.saved_description and not box.description.strip()
        ]
        return [*emptied, *self.names.write_ins()]

    @cached_property
    def budgets(self) -> Budgets:
        sheet = self.system.rules.with_starting_balances(self.partial_sheet, self.house)
        lines = self.system.presentation.budgets(sheet, self.house, is_beginner=True)
        return Budgets(self.stage.own_lines(lines))
