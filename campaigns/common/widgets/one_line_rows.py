"""Rows that can each be typed as one line, as paper has them: "Dodge 5D"."""

from campaigns.common.widgets.fields import Field
from rules.engine.stat_blocks.phrases import split_final_value


def tidy_one_line_rows(rows: Field) -> None:
    """Read a value that was typed after a name as the row's first field's, and end with an empty row.

    The boxes stay as they were typed until the form is sent, since "Dodge 5" may be on its way to "Dodge 5D".
    """
    for row in rows.rows:
        first = next(iter(row.value.fields.values()))
        name, value = split_final_value(" ".join(row.name.split()))
        if row.key and name and value and not first.text.strip():
            rows.state.as_typed |= {row.key.path: row.key.text, first.path: ""}
            row.key.typed.values, first.typed.values = [name], [value]
    if not (rows.rows and rows.rows[-1].is_blank):
        rows.typed.add_row()
