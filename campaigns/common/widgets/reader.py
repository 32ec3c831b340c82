"""Converting a form's fields to JSON, with a map from each JSON path back to its field."""

from campaigns.common.widgets.fields import Field, FormRow
from campaigns.common.widgets.shapes import Kind, Shape
from rules.engine.forms import ROW_NAME
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, clean_line, normalize_name
from rules.engine.refusals import MISSING, InvalidValue, Path

# The length of a name such as "Athletics (Lifting)". The game checks each of its two parts.
MAX_BRACKETED_NAME = 2 * MAX_NAME + len(" ()")


class FormReader:
    """Reads a form as JSON, without its blank fields. Values stay strings, which pydantic converts."""

    def __init__(self, root: Field, *, keeps_blank_rows: bool = False) -> None:
        """With `keeps_blank_rows`, a row that has a name and no value is read as "", and isn't an error."""
        self.keeps_blank_rows = keeps_blank_rows
        self._fields: dict[Path, Field] = {(): root}
        # Errors that the JSON can't represent, such as a row with no name.
        self.errors: list[tuple[Field, str]] = []
        self.json = self._group(root, ())

    def field_at(self, path: Path) -> Field:
        """Return the field at a path in the JSON, or else its nearest ancestor."""
        path = _normalize_path(path)
        while path not in self._fields:
            path = path[:-1]
        return self._fields[path]

    def _read(self, field: Field, path: Path) -> object:
        self._fields[_normalize_path(path)] = field
        if field.implied and not field.text:
            return field.implied
        if field.typed.is_absent or (field.shape.nullable and field.typed.is_blank):
            return None
        match field.shape.kind:
            case Kind.GROUP:
                return self._group(field, path)
            case Kind.LIST:
                filled = [row.value for row in field.rows if not row.value.typed.is_blank]
                return [self._read(item, (*path, index)) for index, item in enumerate(filled)]
            case Kind.CHECKBOXES:
                return [value for value in field.typed.values if value]
            case _:
                return field.text if field.text.strip() else None

    def _group(self, field: Field, path: Path) -> Json:
        group = {name: self._read(child, (*path, name)) for name, child in field.fields.items()}
        taken = set(map(normalize_name, group))
        for row in field.rows:
            if row.key and (name := self._row_name(row, row.key, field.shape, taken)):
                taken.add(normalize_name(name))
                self._fields[_normalize_path((*path, name, ROW_NAME))] = row.key
                group[name] = self._row_value(row.value, (*path, name))
        return {name: value for name, value in group.items() if value is not None}

    def _row_name(self, row: FormRow, key: Field, rows: Shape, taken: set[str]) -> str | None:
        if row.is_blank:
            return None
        try:
            name = clean_line(key.text, MAX_BRACKETED_NAME if rows.has_one_line_rows else MAX_NAME)
        except InvalidValue as error:
            self.errors.append((key, str(error)))
            return None
        if normalize_name(name) in taken:
            self.errors.append((key, f"{name} is on this form already"))
            return None
        return name

    def _row_value(self, field: Field, path: Path) -> object:
        value = self._read(field, path)
        if value is None and field.shape.kind is Kind.GROUP:
            return self._group(field, path)
        if value is None and self.keeps_blank_rows:
            return ""
        if value is None:
            self.errors.append((field, MISSING))
        return value


def _normalize_path(path: Path) -> Path:
    return tuple(normalize_name(part) if isinstance(part, str) else part for part in path)
