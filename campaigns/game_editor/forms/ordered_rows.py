"""A list whose rows the GM adds, removes and reorders, such as a roll's outcomes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from django import forms

from campaigns.game_editor.forms.base import BoundRows, PartForm, Rows
from campaigns.game_editor.forms.fields import INTEGER, hidden
from rules.engine.refusals import Path


class ListRow(ABC):
    """One row's fields. Their keys all begin with `prefix`, which stays the same when the row moves."""

    noun: ClassVar[str]

    def __init__(self, form: PartForm, prefix: str, given: Any) -> None:
        """`given` is what the part has in this row, or None for a new one."""
        self.form, self.prefix, self.given = form, prefix, given
        # The field for each path within the row.
        self.paths: dict[Path, str] = {}
        known = len(form.fields)
        self.rows = self.add_fields()
        self.keys = list(form.fields)[known:]

    @abstractmethod
    def add_fields(self) -> Rows:
        """Add the row's fields to the form, and return how they are laid out."""

    @abstractmethod
    def to_value(self) -> Any:
        """Return what the cleaned fields say, or None to leave the row out."""

    def add(self, key: str, field: forms.Field, initial: object, *paths: Path) -> str:
        self.paths |= dict.fromkeys(paths, f"{self.prefix}-{key}")
        return self.form.add(f"{self.prefix}-{key}", field, initial)

    def typed_in(self, key: str) -> str:
        return self.form.typed_in(f"{self.prefix}-{key}")

    def cleaned(self, key: str) -> Any:
        return self.form.cleaned_data.get(f"{self.prefix}-{key}", "")

    def read(self) -> Any:
        """Return its value. A row that is untouched stays exactly as it was written."""
        return self.given if self.given is not None and self.form.is_untouched(self.keys) else self.to_value()

    def belongs_above(self, value: Any, other: Any) -> bool:
        """Return whether a new row with this value must go above a row with the other."""
        return False

    @property
    def title(self) -> str:
        return self.typed_in("name") or f"A new {self.noun}"

    @property
    def note(self) -> str:
        """A few words beside the title, on what is folded away."""
        return ""

    @property
    def bound_rows(self) -> BoundRows:
        return self.form.rows(*self.rows)

    @property
    def hidden_fields(self) -> list[forms.BoundField]:
        return [self.form[key] for key in self.keys if self.form[key].is_hidden]

    @property
    def is_open(self) -> bool:
        return self.given is None or any(key in self.form.errors for key in self.keys)


class OrderedRows:
    """Adds the rows of one of a part's keys. A hidden field has their numbers, in their present order."""

    def __init__(
        self, form: PartForm, key: str, row: type[ListRow], given: Sequence[Any], most: int, *, add_label: str
    ) -> None:
        self.form, self.key, self.add_label = form, key, add_label
        order = form.add(f"{key}-order", hidden(), " ".join(map(str, range(len(given)))))
        numbers = [int(each) for each in form.typed_in(order).split() if INTEGER.fullmatch(each)]
        numbers = list(dict.fromkeys(abs(each) for each in numbers))[: max(most, len(given))]
        if form.posted:
            self._follow_button(numbers, max([len(given) - 1, *numbers]) + 1, most)
            form.posted[order] = " ".join(map(str, numbers))
        self.rows = [row(form, f"{key}.{n}", given[n] if n < len(given) else None) for n in numbers]
        self.can_add = len(numbers) < most
        for place, each in enumerate(self.rows):
            self.note_paths(place, each)

    def _follow_button(self, numbers: list[int], unused: int, most: int) -> None:
        """Change the order as any pressed button asks. The press is taken out, so that it counts once."""
        posted = self.form.posted
        if self.form.adds_row(self.key):
            del posted["add_row"]
            if len(numbers) < most:
                numbers.append(unused)
        for place, number in enumerate(list(numbers)):
            prefix = f"{self.key}.{number}"
            if posted.get("remove_row") == prefix:
                del posted["remove_row"], numbers[place]
            elif posted.get("redraw") == f"{prefix} up":
                del posted["redraw"]
                numbers.insert(max(place - 1, 0), numbers.pop(place))

    def note_paths(self, step: str | int, row: ListRow) -> None:
        """Say that the row shows the mistakes at this step within the key."""
        self.form.paths |= {(self.key, step, *path): key for path, key in row.paths.items()}

    def read(self) -> Iterator[tuple[Any, ListRow]]:
        """Yield each row that isn't left out, after its value. A new row goes up to where it belongs."""
        values: list[tuple[Any, ListRow]] = []
        for row in self.rows:
            if (value := row.read()) is not None:
                places = (n for n, (other, _) in enumerate(values) if row.belongs_above(value, other))
                values.insert(next(places, len(values)) if row.given is None else len(values), (value, row))
        for place, (value, row) in enumerate(values):
            self.note_paths(place, row)
            yield value, row

    @property
    def order_field(self) -> forms.BoundField:
        return self.form[f"{self.key}-order"]
