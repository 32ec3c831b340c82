"""Giving the form for a whole sheet its pickers and name boxes."""

from collections.abc import Iterator, Sequence

from campaigns.common.widgets.fields import Field
from campaigns.common.widgets.forms import RulesForm
from campaigns.library.name_boxes import NameBox, NameBoxes
from campaigns.library.picker import Chooser, FormValues, Picker
from campaigns.library.write_ins import WriteIn
from rules.engine.catalog import OWN_VALUE, PARENT_KEY, Kind
from rules.engine.library.rows import Row
from rules.engine.name_paths import ANY_KEY
from rules.engine.step import AnySheet


def attach_to_sheet_form(
    form: RulesForm, base: AnySheet, chooser: Chooser, *, write_ins: Sequence[WriteIn] = ()
) -> NameBoxes:
    """Attach and return the boxes. The names that `base` has are left as they are spelled."""
    boxes = [
        box
        for kind in chooser.ruleset.rules.catalog.kinds
        for field, within in _lists_at(form.root, kind.path)
        for box in list_boxes(
            field,
            kind,
            chooser,
            settled=kind.names_on(base),
            only_under=within if kind.under == PARENT_KEY else "",
            asks_what_it_does=chooser.at_creation and not kind.under,
        )
    ]
    return NameBoxes(form, boxes, write_ins)


def list_boxes(
    field: Field,
    kind: Kind,
    chooser: Chooser,
    *,
    known: Sequence[str] = (),
    settled: Sequence[str] = (),
    only_under: str = "",
    asks_what_it_does: bool = False,
) -> Iterator[NameBox]:
    """Give a list of names its picker, and yield its rows' boxes. A `settled` name is never changed."""
    names = [row.key or row.value for row in field.rows]
    if kind.in_library:
        field.state.widgets[field.path] = Picker(
            field,
            [kind],
            chooser,
            lambda row, points: _new_row_values(field, kind, row, points),
            taken=[name.text for name in names],
            only_under=only_under,
        )
    # A settled name comes first wherever its row is, so that it is the new spelling that gets the error.
    earlier = [*field.fields, *(name.text for name in names if name.text in settled)]
    asks = asks_what_it_does and kind.in_library
    for name in names:
        if asks or name.text not in settled:
            other_rows = () if name.text in (*settled, *known) else earlier
            yield NameBox(
                name, kind, chooser, [*known, *earlier], other_rows=other_rows, asks_what_it_does=asks
            )
            earlier = [*earlier, " ".join(name.text.split())]


def _lists_at(field: Field, path: str, within: str = "") -> Iterator[tuple[Field, str]]:
    """Yield each of the form's lists at a Kind's path, with the name of what holds it."""
    key, _, rest = path.partition(".")
    if key == ANY_KEY:
        for name, child in [*field.fields.items(), *((row.name, row.value) for row in field.rows)]:
            yield from _lists_at(child, rest, name)
    elif key in field.fields:
        yield from _lists_at(field.fields[key], rest, within)
    elif not key:
        yield field, within


def _new_row_values(field: Field, kind: Kind, row: Row, points: int | None) -> FormValues:
    path = f"{field.path}.{field.typed.next_row}"
    values = {f"{path}.key" if field.shape.key else f"{path}.value": row.name}
    if points:
        values[f"{path}.value.{kind.points}"] = str(points)
    if row.under and kind.under != PARENT_KEY:
        values[f"{path}.value" if kind.under == OWN_VALUE else f"{path}.value.{kind.under}"] = row.under
    return values
