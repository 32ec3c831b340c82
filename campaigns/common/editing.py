"""Editing a row's fields, without overwriting what someone else changed while the form was open."""

from typing import Any, NamedTuple

from django import forms
from django.db.models import Model
from django.http import QueryDict

from campaigns.common.stale_forms import Stale
from rules.engine.refusals import Refusal


class Edit(NamedTuple):
    label: str
    before: object
    after: object


Edits = dict[str, Edit]


class EditForm(forms.Form):
    """A form for a row's fields. It posts each initial value too, to find which fields were edited."""

    def __init__(self, row: Model, data: QueryDict | None = None, *, without: tuple[str, ...] = ()) -> None:
        super().__init__(data, initial={name: getattr(row, name) for name in self.base_fields})
        for name in without:
            del self.fields[name]
        # `show_hidden_initial` and `html_initial_name` are undocumented, and have no public equivalent.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def edits(self) -> Edits:
        return {
            name: Edit(str(self[name].label), self._posted_initial(name), self.cleaned_data[name])
            for name in self._edited_names()
        }

    def _edited_names(self) -> list[str]:
        """Return the changed fields of the row. A field that a form adds for itself isn't one."""
        return [name for name in self.changed_data if name in self.base_fields]

    def _posted_initial(self, name: str) -> Any:
        try:
            return self.fields[name].to_python(self.data.get(self[name].html_initial_name))
        except forms.ValidationError:
            return None

    def refuse(self, refusal: Refusal) -> None:
        """Show the refusal, and update the hidden initial values so that resubmitting the form saves it."""
        initial = {self[name].html_initial_name: self.initial[name] for name in self._edited_names()}
        self.data = dict(self.data.items()) | initial
        self.add_error(None, str(refusal))


def require_no_conflict(edit: Edit, stored: object) -> None:
    """Raise Stale if someone else has changed the value. Spacing is ignored, since a form tidies it."""

    def plain(value: object) -> object:
        return value.split() if isinstance(value, str) else value

    if plain(stored) not in (plain(edit.before), plain(edit.after)):
        shown = str(stored).removesuffix(".")
        raise Stale(f"Someone else has changed “{edit.label}” to: {shown}. Save again to replace that.")


def apply_edits(row: Model, edits: Edits) -> None:
    """Save edits to a locked row, unless they would overwrite someone else's."""
    for name, edit in edits.items():
        require_no_conflict(edit, getattr(row, name))
        setattr(row, name, edit.after)
    row.save(update_fields=list(edits))
