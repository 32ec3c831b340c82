"""Editing a row's fields, without overwriting what someone else changed while the form was open."""

from typing import Any, NamedTuple

from django import forms
from django.db.models import Model
from django.http import QueryDict

from campaigns.common.forms import MultilineField
from campaigns.common.stale_forms import Stale
from campaigns.common.text_merging import Merge, merge_texts
from rules.engine.refusals import Refusal


class Edit(NamedTuple):
    label: str
    before: object
    after: object
    # For a long text, which can be merged with someone else's edit: the most characters that may result.
    max_merged_length: int = 0


Edits = dict[str, Edit]


class Clash(Stale):
    """Someone else has changed what an edit changes. `present` is their value."""

    def __init__(self, edit: Edit, present: object, message: str = "") -> None:
        shown = str(present).removesuffix(".")
        usual = f"Someone else has changed “{edit.label}” to: {shown}. Save again to replace that."
        super().__init__(message or usual, present)
        self.edit = edit


class TextClash(Clash):
    """Two edits of a long text can't both be kept. `merged` has ours, and the rest of theirs."""

    def __init__(self, edit: Edit, present: str, merge: Merge) -> None:
        super().__init__(edit, present, self._message(edit.label, present, merge))
        self.merged = merge.text

    @staticmethod
    def _message(label: str, present: str, merge: Merge) -> str:
        """Return what to say, or "" for the usual message if the whole of their text clashes."""
        if not merge.clashes:
            return (
                f"Someone else has added to “{label}” too, and together it is too long."
                " The box now has the changes of you both. Shorten it, and save again."
            )
        if merge.clashes[0].after == present != "":
            return ""
        theirs = (
            f"They wrote: “{each.after}”" if each.after else f"They removed: “{each.before}”"
            for each in merge.clashes
        )
        advice = "The box has your words there, and all their other changes. Check it, and save again."
        return "\n\n".join([f"Someone else has changed the same part of “{label}”.", *theirs, advice])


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
        return {name: self._edit(name) for name in self._edited_names()}

    def _edit(self, name: str) -> Edit:
        field = self.fields[name]
        most = field.max_length if isinstance(field, MultilineField) else None
        return Edit(str(self[name].label), self._posted_initial(name), self.cleaned_data[name], most or 0)

    def _edited_names(self) -> list[str]:
        """Return the changed fields of the row. One that posts no initial value is the form's own."""
        return [name for name in self.changed_data if self.fields[name].show_hidden_initial]

    def _posted_initial(self, name: str) -> Any:
        try:
            return self.fields[name].to_python(self.data.get(self[name].html_initial_name))
        except forms.ValidationError:
            return None

    def refuse(self, refusal: Refusal) -> None:
        """Show the refusal. After a clash, update that field's hidden initial value so that it can be saved.

        The other fields keep theirs, or they would overwrite changes that nobody has been shown.
        """
        data = dict(self.data.items())
        for name in self._edited_names():
            field = self[name]
            if isinstance(refusal, Clash) and field.label == refusal.edit.label:
                data[field.html_initial_name] = self.initial[name]
                if isinstance(refusal, TextClash):
                    data |= {field.html_initial_name: refusal.present, field.html_name: refusal.merged}
        self.data = data
        self.add_error(None, str(refusal))


def _is_in_conflict(edit: Edit, stored: object) -> bool:
    """Return whether someone else has changed the value. Spacing is ignored, since a form tidies it."""

    def plain(value: object) -> object:
        return value.split() if isinstance(value, str) else value

    return plain(stored) not in (plain(edit.before), plain(edit.after))


def require_no_conflict(edit: Edit, stored: object) -> None:
    if _is_in_conflict(edit, stored):
        raise Clash(edit, stored)


def value_after(edit: Edit, stored: object) -> object:
    """Return the value to store: the edit's, or a long text with both people's changes. Else raise Clash."""
    if edit.max_merged_length and stored != edit.before:
        merge = merge_texts(str(edit.before), str(stored), str(edit.after))
        if not merge.clashes and len(merge.text) <= edit.max_merged_length:
            return merge.text
        if _is_in_conflict(edit, stored):
            raise TextClash(edit, str(stored), merge)
    require_no_conflict(edit, stored)
    return edit.after


def apply_edits(row: Model, edits: Edits) -> None:
    """Save edits to a locked row, unless they would overwrite someone else's."""
    for name, edit in edits.items():
        setattr(row, name, value_after(edit, getattr(row, name)))
    row.save(update_fields=list(edits))
