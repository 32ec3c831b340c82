"""What a page shows beside an importer's questions: the first rows, and the rows that would be skipped."""

from collections.abc import Iterable

from django import forms

from campaigns.common.spreadsheets import Fault
from campaigns.transfer.tables.importer import TableImporter
from campaigns.transfer.tables.source import as_field_value

FIRST_ROWS = 4
MAX_SKIPPED_SHOWN = 200


def importer_context(importer: TableImporter, more_faults: Iterable[Fault] = ()) -> dict[str, object]:
    """Return the context for table_questions.html. `more_faults` were found in the importer's rows."""
    table = importer.table
    order = {row.key: row for row in table.rows}
    places = {key: place for place, key in enumerate(order)}
    faults = [*importer.faults, *more_faults] if importer.is_ready else []
    faults.sort(key=lambda fault: places[fault.row.sheet, fault.row.number])
    names = [sheet.name for sheet in importer.sheets]

    def fix_box(fault: Fault) -> forms.BoundField | None:
        row = order[fault.row.sheet, fault.row.number]
        for column in importer.columns_with(fault.role):
            if (place := column.places.get(row.sheet, -1)) >= 0:
                name = f"cell-{names.index(row.sheet)}-{row.number - 1}-{place}"
                field = forms.CharField(
                    label=f"{fault.row}, {column.heading}",
                    widget=forms.Textarea({"rows": 1, "data-shows-saved": True, "data-minor": True}),
                )
                return importer.add(name, field, column.text_in(row))
        return None

    return {
        "importer": importer,
        "sheets": as_field_value(importer.sheets),
        "first_columns": [(column, importer.role_of.get(column)) for column in table.columns],
        "first_rows": [
            (row, [each.text_in(row) for each in table.columns]) for row in table.rows[:FIRST_ROWS]
        ],
        "left_out": [column.heading for column in importer.left_out],
        "skipped_count": len(faults),
        "skipped": [(fault, fix_box(fault)) for fault in faults[:MAX_SKIPPED_SHOWN]],
    }
