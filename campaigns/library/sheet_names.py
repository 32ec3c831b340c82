"""Giving the form for a whole sheet its pickers and name boxes."""

from collections.abc import Iterator, Sequence

from campaigns.common.widgets.fields import Field
from campaigns.common.widgets.forms import RulesForm
from campaigns.common.widgets.shapes import Kind as FieldKind
from campaigns.library.name_boxes import NameBox, NameBoxes
from campaigns.library.picker import Chooser, FormValues, Picker
from campaigns.library.write_ins import WriteIn
from rules.engine.catalog import OWN_VALUE, PARENT_KEY, Kind
from rules.engine.known_names import KnownNames
from rules.engine.library.rows import RowValues
from rules.engine.name_paths import ANY_KEY
from rules.engine.names import split_brackets
from rules.engine.spelling import match_key
from rules.engine.step import AnySheet


def attach_to_sheet_form(
    form: RulesForm, base: AnySheet, chooser: Chooser, *, write_ins: Sequence[WriteIn] = ()
) -> NameBoxes:
    """Give the form its name boxes, and return them. Names already on `base` keep their spelling."""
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


def imply_parents(form: RulesForm, names: KnownNames) -> None:
    """Make each row's attribute menu default to the usual attribute for that row's name."""
    for kind in (kind for kind in names.catalog.kinds if kind.under not in ("", PARENT_KEY)):
        for field, _ in _lists_at(form.root, kind.path):
            form.state.live_lists.add(field.path)
            menus = [(row.name, _parent_field(row.value, kind)) for row in field.rows]
            chosen = {match_key(name): menu.text for name, menu in menus if menu and menu.text}
            for name, menu in menus:
                if menu and menu.shape.kind is FieldKind.MENU and name.strip():
                    own = split_brackets(name.strip())[0] if field.shape.has_one_line_rows else name
                    of_holder = chosen.get(match_key(own)) if own != name else None
                    form.state.implied[menu.path] = of_holder or names.usual_parent(kind, own)


def _parent_field(value: Field, kind: Kind) -> Field | None:
    return value if kind.under == OWN_VALUE else value.fields.get(kind.under)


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
    """Give a list of names its picker, and yield a box for each row. `settled` names aren't respelled."""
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
    # Settled names count as earlier than all others, so that a repeat's error goes to the new row.
    earlier = [*field.fields, *(name.text for name in names if name.text in settled)]
    asks = asks_what_it_does and kind.in_library
    for name in names:
        if asks or name.text not in settled:
            other_rows = () if name.text in (*settled, *known) else earlier
            yield NameBox(
                name,
                kind,
                chooser,
                [*known, *earlier],
                other_rows=other_rows,
                asks_what_it_does=asks,
                takes_brackets=field.shape.has_one_line_rows,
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


def _new_row_values(field: Field, kind: Kind, row: RowValues, points: int | None) -> FormValues:
    has_empty_row = field.shape.has_one_line_rows and field.rows[-1].is_blank
    path = field.rows[-1].path if has_empty_row else f"{field.path}.{field.typed.next_row}"
    values = {f"{path}.key" if field.shape.key else f"{path}.value": row.name}
    if points:
        values[f"{path}.value.{kind.points}"] = str(points)
    if row.under and kind.under != PARENT_KEY:
        values[f"{path}.value" if kind.under == OWN_VALUE else f"{path}.value.{kind.under}"] = row.under
    return values
