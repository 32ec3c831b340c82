"""Rows that can each be typed as one line, as paper has them: "Dodge 5D"."""

from campaigns.common.widgets.fields import Field
from rules.engine.stat_blocks.phrases import split_final_value


def tidy_one_line_rows(rows: Field) -> None:
    """Move a value that was typed after a name into the row's first field, and end with an empty row."""
    for row in rows.rows:
        first = next(iter(row.value.fields.values()))
        name, value = split_final_value(" ".join(row.name.split()))
        if row.key and name and value and not first.text.strip():
            row.key.typed.values, first.typed.values = [name], [value]
    if not (rows.rows and rows.rows[-1].is_blank):
        rows.typed.add_row()
