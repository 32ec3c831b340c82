"""Giving a step's form its pickers and name boxes."""

from collections.abc import Iterator, Sequence

from campaigns.common.widgets.fields import Field
from campaigns.common.widgets.forms import RulesForm
from campaigns.common.widgets.shapes import Kind as FieldKind
from campaigns.library.name_boxes import NameBox, NameBoxes
from campaigns.library.picker import Chooser, FormValues, Picker, with_values
from campaigns.library.sheet_names import list_boxes
from campaigns.library.write_ins import WriteIn
from rules.engine.catalog import Kind, NameField
from rules.engine.forms import StepSpec
from rules.engine.library.rows import RowValues
from rules.engine.step import AnySheet, AnyStep


class FixedPoints:
    """The widget of a points field that leaves nothing to decide."""

    template = "library/fixed_points.html"


def attach_to_step_form(
    form: RulesForm,
    step_spec: StepSpec,
    chooser: Chooser,
    *,
    sheets: Sequence[AnySheet] = (),
    write_ins: Sequence[WriteIn] = (),
) -> NameBoxes:
    """Give the form its name boxes, and return them. For a gift to several, pass their `sheets`."""
    sheets = [chooser.sheet] if chooser.sheet else sheets
    boxes = [box for each in step_spec.name_fields for box in _boxes(form, step_spec, each, chooser, sheets)]
    return NameBoxes(form, boxes, write_ins)


def _boxes(
    form: RulesForm, step_spec: StepSpec, spec: NameField, chooser: Chooser, sheets: Sequence[AnySheet]
) -> Iterator[NameBox]:
    catalog, field = chooser.ruleset.rules.catalog, form.root.at(spec.path)
    kind_field = form.fields.get(spec.kind_path)
    kind = catalog.by_key.get(spec.kind or (kind_field.text if kind_field else ""))
    within = form.root.at(spec.within).text if spec.within else ""
    known = [name for sheet in sheets for name in kind.names_on(sheet, within)] if kind else []
    if kind and field.shape.kind is FieldKind.GROUP:
        yield from list_boxes(field, kind, chooser, known=known, asks_what_it_does=True)
    elif field.shape.kind is FieldKind.TEXT:
        keys = [kind.key] if kind else kind_field.shape.choices if kind_field else ()
        kinds = [catalog.library_kinds[key] for key in keys if spec.adds and key in catalog.library_kinds]
        box = NameBox(field, kind, chooser, known)
        if kinds and step_spec.has_library_picker:
            box.picker = _picker(form, step_spec, spec, kinds, chooser)
            is_place_known = chooser.sheet and (within or not spec.within)
            box.picker.taken = known if is_place_known else ()
        if kinds:
            # Don't ask what a specialization's skill does, since it is usually a known one.
            box.asks_what_it_does = not any(
                other.within == spec.path and field.shape.suggest for other in step_spec.name_fields
            )
        if spec.points and not step_spec.step_type.gm_only:
            _fix_only_points(form.root.at(spec.points), box)
        yield box


def _fix_only_points(points: Field, box: NameBox) -> None:
    """Stop asking for the points of a chosen row that comes in one value, if the field has that value."""
    row = box.chosen.row if box.chosen and box.picker and not box.picker.is_open else None
    if row and [str(each) for each in row.point_values] == [points.text or points.placeholder]:
        points.state.widgets[points.path] = FixedPoints()


def _picker(
    form: RulesForm, step_spec: StepSpec, spec: NameField, kinds: Sequence[Kind], chooser: Chooser
) -> Picker:
    def form_values(row: RowValues, points: int | None) -> FormValues:
        values = spec.values_for(row.kind, row.name, points, row.under)
        return {f"{form.root.path}.{path}": str(value) for path, value in values.items()}

    def make_step(values: FormValues) -> AnyStep:
        own = {path.partition(".")[2]: value for path, value in values.items()}
        typed = step_spec.step_type.stand_ins(chooser.sheet) | form.json()
        return step_spec.read(with_values(typed, own), chooser.sheet)

    try_step = None if step_spec.step_type.gm_only else make_step
    return Picker(form.root.at(spec.path), kinds, chooser, form_values, make_step=try_step)
