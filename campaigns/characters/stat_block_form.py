"""The box in which a stat block is pasted, to fill in the form for a character from paper."""

from collections.abc import Callable
from functools import cached_property, partial

from django import forms
from django.http import QueryDict

from campaigns.campaign.models import Seat
from campaigns.characters.merge import merge, overlaid
from campaigns.characters.sheet_form import SheetForm
from campaigns.common.forms import MultilineField
from campaigns.common.secret_hints import SECRET_TAG
from campaigns.library.loading import library_of, ruleset_with_library
from rules.engine.known_names import KnownNames
from rules.engine.refusals import Refusal
from rules.engine.stat_blocks.block import Question, StatBlock
from rules.engine.stat_blocks.reader import MAX_STAT_BLOCK, StatBlockReader

READ_BUTTON, ANSWER_PREFIX = "read_text", "answer"
# These limit the page's size, since a name of a few letters becomes a row of inputs or a menu.
MAX_ROWS, MAX_OPEN_QUESTIONS = 200, 20


class StatBlockForm(forms.Form):
    """A stat block's text and answers. It also posts those that were last read, to find what has changed."""

    use_required_attribute = False

    text = MultilineField(
        label="Paste a stat block, or two columns from a spreadsheet",
        required=False,
        max_length=MAX_STAT_BLOCK,
        rows=5,
        error_messages={"required": "Paste the character's text first."},
    )
    text_read = MultilineField(required=False, max_length=MAX_STAT_BLOCK)
    leave_out = forms.BooleanField(label="Leave them out of the notes", required=False)

    def __init__(self, seat: Seat, data: QueryDict | None, shared_as: str) -> None:
        super().__init__(data)
        self.seat, self.shared_as, self.is_reading = seat, shared_as, READ_BUTTON in self.data
        self.fields["text"].required = self.is_reading
        # A browser would cut a longer text short, and say nothing.
        del self.fields["text"].widget.attrs["maxlength"]
        self.given_answers = {
            text for key, text in self.data.items() if key.startswith(ANSWER_PREFIX) and text
        }
        # The text and the answers that the sheet's form is filled in from.
        self.latest_text = self.cleaned_data["text_read"] if data and "text_read" not in self.errors else ""
        self.latest_answers = set(self.data.get("read_answers", "").split())
        self.has_new_answers, self.new_name = self.given_answers != self.latest_answers, ""

    @cached_property
    def block(self) -> StatBlock:
        text = self.latest_text
        return self._make_reader().read(text, self.latest_answers) if text else StatBlock("", ())

    @cached_property
    def _make_reader(self) -> Callable[[], StatBlockReader]:
        system = self.seat.campaign.system_for(self.shared_as)
        names = KnownNames(ruleset_with_library(self.seat.campaign, self.shared_as), for_gm=self.seat.is_gm)
        return partial(system.extras.stat_block_reader, names, system.title)

    @property
    def questions(self) -> dict[str, Question]:
        """The questions by their fields' names. Any past the limit come once these are answered."""
        later = self.block.open_questions[MAX_OPEN_QUESTIONS:]
        return {ANSWER_PREFIX + key: each for key, each in self.block.questions.items() if key not in later}

    def notes(self, *, for_gms: bool) -> str:
        """Return lines that went nowhere. Those of a GM's that might be secret are for the GMs' own notes."""
        library = library_of(self.seat.campaign, self.shared_as)

        def is_secret(line: str) -> bool:
            return self.seat.is_gm and bool(SECRET_TAG.search(line) or library.secrets_named_in(line))

        lines = [] if self.cleaned_data["leave_out"] else self.block.unused_lines
        return "\n".join(line for line in lines if is_secret(line) == for_gms)

    def filled_in(self, form: SheetForm, *, submitted: bool) -> SheetForm:
        """Return the sheet form with whatever a new text or new answers change. What else was typed stays."""
        if (self.is_reading or (submitted and self.has_new_answers)) and self.is_valid():
            form = self._refilled(form, self.cleaned_data["text"] if self.is_reading else self.latest_text)
        if submitted and self.block.open_questions:
            form.refuse(Refusal("Answer the questions about the text first."))
        elif submitted and self.has_new_answers:
            form.refuse(Refusal("Your answers are in the form now. Check it, and send it again."))
        if self.block.text and not self.block.open_questions:
            self.warnings = list(self._make_reader().compare(self.block, form.partial_sheet))
        return form

    def _refilled(self, form: SheetForm, text: str) -> SheetForm:
        new = self._make_reader().read(text, self.given_answers)
        make_form = partial(SheetForm, self.seat, form.base, at_creation=True, shared_as=self.shared_as)
        blank = make_form().json()
        fields = merge(overlaid(blank, self.block.fields), overlaid(blank, new.fields), form.json())
        filled = make_form(filled_in=fields, write_ins=form.names.write_ins())
        if (count := filled.root.filled_row_count) > MAX_ROWS:
            self.add_error("text", f"This lists {count:,} things, and {MAX_ROWS} is the most for one text.")
            return form
        self.new_name = new.name if new.name != self.block.name else ""
        self.block, self.latest_text = new, text
        self.latest_answers = {each.answer for each in new.questions.values() if each.answer}
        if not new.open_questions:
            filled.sheet()
        return filled

    def is_ready(self) -> bool:
        """Return whether the character can be submitted: the text has been read, and has no open question."""
        if self.is_valid() and self.cleaned_data["text"] not in ("", self.latest_text):
            self.add_error("text", "This text isn't in the form yet. Use the button below it, or clear it.")
        return self.is_valid() and not (self.has_new_answers or self.block.open_questions)
