"""The form through which a table comes in: pasted or as a file at first, and then carried by the page."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core import signing

from campaigns.common.spreadsheets import MAX_FILE_BYTES
from campaigns.transfer.tables.sheets import Sheet, read_sheets
from rules.engine.limits import MEGABYTE, check_size
from rules.engine.refusals import Refusal

# The fields that may be as large as a file.
LONG_FIELDS = ("text", "sheets")
SALT = "levelbook.sheets"
# The name of the box that fixes a cell has the indexes of its sheet, row and column.
CELL_BOX = re.compile(r"cell-([0-9]{1,5})-([0-9]{1,5})-([0-9]{1,3})")


class TableSourceForm(forms.Form):
    text = forms.CharField(
        label="Paste rows from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
        help_text="With the row of headings, if it has one.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        allow_empty_file=True,
        help_text=f"A workbook or a CSV file, up to {MAX_FILE_BYTES // MEGABYTE} MB.",
    )

    def read_new(self) -> list[Sheet]:
        """Return the sheets that were just chosen or pasted, if any were."""
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        return read_sheets(file.read() if file else text) if file or text.strip() else []

    def read(self) -> list[Sheet]:
        """Return the new sheets, or else the page's own with their fixes. `data` then has their answers."""
        if sheets := self.read_new():
            self.data = {}
            return sheets
        try:
            sheets = [Sheet(*each) for each in signing.loads(self.data.get("sheets", ""), salt=SALT)]
        except signing.BadSignature:
            raise Refusal("Paste some rows, or choose a file.") from None
        _fix_cells(sheets, self.data)
        check_size(sum(len("".join(row)) for sheet in sheets for row in sheet.rows), MAX_FILE_BYTES)
        return sheets


def as_field_value(sheets: list[Sheet]) -> str:
    """Pack sheets for the hidden field `sheets`, since a browser can't send a file again."""
    return signing.dumps(sheets, salt=SALT, compress=True)


def _fix_cells(sheets: list[Sheet], posted: Mapping[str, Any]) -> None:
    for box in filter(None, map(CELL_BOX.fullmatch, posted)):
        sheet, row, place = map(int, box.groups())
        if sheet < len(sheets) and row < len(sheets[sheet].rows):
            cells = sheets[sheet].rows[row]
            cells += [""] * (place + 1 - len(cells))
            cells[place] = posted[box[0]]
