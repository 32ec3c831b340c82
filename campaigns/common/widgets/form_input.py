"""A form's raw input as a tree. A field's name is its path, such as `skills.0.value.ranks`."""

from dataclasses import dataclass, field

from django.http import QueryDict

from campaigns.common.request_checks import MalformedRequest
from campaigns.common.widgets.shapes import Kind, Shape
from rules.engine.spelling import in_dictionary_order

MAX_DEPTH = 12
# More than a sheet can have. A row that is posted in a few bytes is drawn in thousands.
MAX_ROWS = 5000


@dataclass
class FormInput:
    values: list[str] = field(default_factory=list)
    children: dict[str, "FormInput"] = field(default_factory=dict)

    @classmethod
    def from_post(cls, data: QueryDict) -> "FormInput":
        root = cls()
        for path, values in data.lists():
            root.at(path).values = list(values)
        if root.row_count > MAX_ROWS:
            raise MalformedRequest(f"The form has more than {MAX_ROWS:,} rows.")
        return root

    @classmethod
    def from_json(cls, value: object, shape: Shape) -> "FormInput":
        """Return the input that would produce `value`."""
        if isinstance(value, dict):
            typed = cls(
                [""], {key: cls.from_json(value.get(key), child) for key, child in shape.fields.items()}
            )
            # Sorted, because a database may return a map's keys in any order.
            names = in_dictionary_order(value.keys() - shape.fields.keys()) if shape.item else []
            for number, name in enumerate(names):
                row = {"key": cls([name]), "value": cls.from_json(value[name], shape.item or shape)}
                typed.children[str(number)] = cls(children=row)
            return typed
        if isinstance(value, list) and shape.item:
            typed = cls(["", *map(str, value)])
            for number, item in enumerate(value):
                typed.children[str(number)] = cls(children={"value": cls.from_json(item, shape.item)})
            return typed
        if value is None:
            return cls()
        if shape.kind is Kind.CHECKBOX:
            value = bool(value) if isinstance(value, int) else value
        return cls([str(value).lower() if isinstance(value, bool) else str(value)])

    def fill_from(self, other: "FormInput", shape: Shape) -> None:
        """Take `other`'s input for each fixed field that wasn't submitted at all."""
        for key, child in shape.fields.items():
            if self.at(key).is_absent:
                self.children[key] = other.at(key)
            else:
                self.at(key).fill_from(other.at(key), child)

    def at(self, path: str) -> "FormInput":
        node = self
        for part in path.split(".", MAX_DEPTH):
            node = node.children.setdefault(part, FormInput())
        return node

    @property
    def rows(self) -> list[str]:
        return sorted((key for key in self.children if key.isdecimal() and len(key) < 6), key=int)

    @property
    def row_count(self) -> int:
        """The number of rows, blank or not, including nested ones."""
        return len(self.rows) + sum(child.row_count for child in self.children.values())

    @property
    def next_row(self) -> str:
        return str(max(map(int, self.rows), default=-1) + 1)

    def add_row(self) -> str:
        number = self.next_row
        self.children[number] = FormInput()
        return number

    @property
    def text(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def is_absent(self) -> bool:
        """Whether the field was not submitted at all, as opposed to left blank."""
        return not self.values and all(child.is_absent for child in self.children.values())

    @property
    def is_blank(self) -> bool:
        return not "".join(self.values).strip() and all(child.is_blank for child in self.children.values())
