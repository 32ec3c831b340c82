"""Rows whose name and value can be typed together in the name's input, as on paper: "Dodge 5D"."""

from campaigns.common.widgets.fields import Field
from rules.engine.stat_blocks.phrases import split_final_value


def tidy_one_line_rows(rows: Field) -> None:
    """Move a value typed after a name into the row's first field, and add an empty row at the end.

    The inputs keep showing what was typed until the form is sent, since "Dodge 5" may be about to become
    "Dodge 5D".
    """
    for row in rows.rows:
        first = next(iter(row.value.fields.values()))
        name, value = split_final_value(" ".join(row.name.split()))
        if row.key and name and value and not first.text.strip():
            rows.state.as_typed |= {row.key.path: row.key.text, first.path: ""}
            row.key.typed.values, first.typed.values = [name], [value]
    if not (rows.rows and rows.rows[-1].is_blank):
        rows.typed.add_row()
