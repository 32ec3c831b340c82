"""The box in which a stat block is pasted, to fill in the form for a character from paper."""

from functools import cached_property

from django import forms
from django.http import QueryDict

from campaigns.campaign.models import Seat
from campaigns.characters.merge import overlaid
from campaigns.characters.sheet_form import SheetForm
from campaigns.common.forms import MultilineField
from campaigns.library.loading import ruleset_with_library
from rules.engine.known_names import KnownNames
from rules.engine.stat_blocks.reader import MAX_STAT_BLOCK, StatBlock

READ_BUTTON = "read_text"


class StatBlockForm(forms.Form):
    """It posts the text that was last read too, so that every redraw can list what wasn't understood."""

    use_required_attribute = False

    text = MultilineField(
        label="Paste a stat block, or two columns from a spreadsheet",
        required=False,
        strip=False,
        max_length=MAX_STAT_BLOCK,
        rows=5,
    )
    text_read = MultilineField(required=False, strip=False, max_length=MAX_STAT_BLOCK)
    leave_out = forms.BooleanField(label="Leave it out of the notes", required=False)

    def __init__(self, seat: Seat, data: QueryDict | None) -> None:
        self.seat, self.is_reading = seat, data is not None and READ_BUTTON in data
        self.was_read_before = bool(data and data.get("text_read"))
        if data is not None and self.is_reading:
            data = data.copy()
            data["text_read"] = data.get("text", "")
        super().__init__(data)
        self.fields["text"].required = self.is_reading
        self.fields["text"].error_messages["required"] = "Paste the character's text first."
        # Not a hidden input, which a reload would lose.
        self.fields["text_read"].widget.attrs["hidden"] = True
        # A browser would cut a longer text short, and say nothing.
        del self.fields["text"].widget.attrs["maxlength"]

    @cached_property
    def block(self) -> StatBlock | None:
        """What was read, if anything was."""
        if not self.is_bound or "text_read" in self.errors or not self.cleaned_data["text_read"].strip():
            return None
        system = self.seat.campaign.system
        names = KnownNames(ruleset_with_library(self.seat.campaign), for_gm=self.seat.is_gm)
        return system.extras.stat_block_reader(names, system.title).read(self.cleaned_data["text_read"])

    @property
    def notes(self) -> str:
        return (
            "\n".join(self.block.not_understood) if self.block and not self.cleaned_data["leave_out"] else ""
        )

    def filled_in(self, form: SheetForm) -> SheetForm:
        """Return a form with the text's values. Only a first reading keeps what was typed."""
        if not (self.is_reading and self.block):
            return form
        fields = overlaid({} if self.was_read_before else form.json(), self.block.fields)
        filled = SheetForm(self.seat, form.base, filled_in=fields, at_creation=True)
        filled.sheet()
        return filled

    def is_ready(self) -> bool:
        """Return whether the character can be sent, which it can't with a text that wasn't read."""
        if self.is_valid() and self.cleaned_data["text"].split() not in (
            [],
            self.cleaned_data["text_read"].split(),
        ):
            self.add_error("text", "This text isn't in the form yet. Use the button below it, or clear it.")
        return self.is_valid()
