"""The parts of the level-up, award and correction forms that are the same in every game."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from django import forms
from django.http import QueryDict

from campaigns.campaign.forms import GameSessionFields
from campaigns.common.forms import (
    MAX_NOTES,
    MAX_STORY,
    IdempotencyKeyField,
    IdempotentForm,
    MultilineField,
    WholeNumberField,
    read_id_pairs,
)
from campaigns.common.json_checks import check_json
from campaigns.common.widgets.forms import RulesForm
from campaigns.library.name_boxes import NameBoxes
from campaigns.library.picker import Chooser
from campaigns.library.step_names import attach_to_step_form
from campaigns.library.write_ins import WriteIn
from rules.engine.dice import Die
from rules.engine.draft import AnyDraft
from rules.engine.forms import StepSpec
from rules.engine.formulas.rolling import MAX_SIDES
from rules.engine.model import Json
from rules.engine.numbers import whole_number_or_none
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, AnyStep
from rules.engine.system import AnySystem

Suggestions = Mapping[str, Sequence[str]]
UNREADABLE_PICK = "That pick can't be read. Reload the page."


class StepForm(RulesForm):
    """The fields of a step, which may be one of several forms for its type."""

    def __init__(
        self,
        spec: StepSpec,
        data: QueryDict | None,
        suggestions: Suggestions | None = None,
        initial: Json | None = None,
    ) -> None:
        super().__init__(
            spec.schema or spec.step_type, spec.key, data, initial=initial, suggestions=suggestions
        )
        self.spec, self.key, self.title = spec, spec.key, spec.title
        # The sheet that the step is for. `use_library` sets it, unless the step is for several.
        self.sheet: AnySheet | None = None
        self.names = NameBoxes(self, ())
        # A page leaves out the form of a step that can't be picked, and must then show its errors elsewhere.
        self.is_out_of_sight = True

    def note_drawn(self) -> str:
        """Record that a template has drawn this form. Return "", since a template calls it."""
        self.is_out_of_sight = False
        return ""

    def use_library(
        self, chooser: Chooser, *, sheets: Sequence[AnySheet] = (), write_ins: Sequence[WriteIn] = ()
    ) -> None:
        """Add a library picker to each name field, and make `step` check those fields for typos."""
        self.sheet = chooser.sheet
        self.names = attach_to_step_form(self, self.spec, chooser, sheets=sheets, write_ins=write_ins)

    def step(self) -> AnyStep | None:
        """Return the step, or None if the form has an error or a question."""
        if not self.names.check():
            return None
        return self.read(lambda typed: self.spec.read(typed, self.sheet))


def chooser_for(draft: AnyDraft) -> Chooser:
    """Return the chooser for the next pick of a draft."""
    return Chooser(draft.ruleset, draft.by_gm, draft.sheet, draft.holds.sheet)


def read_pick(system: AnySystem, value: str) -> AnyStep:
    """Parse the step in the JSON value of an offer's button."""
    try:
        return system.read_step(json.loads(value))
    except (ValueError, RecursionError):
        raise Refusal(UNREADABLE_PICK) from None


def read_begun_step(value: str) -> Json:
    """Parse the JSON of a partly filled step, to start its form with. Return {} if it can't be read."""
    try:
        begun = json.loads(value)
        check_json(begun, "The step")
    except (ValueError, RecursionError, Refusal):
        return {}
    return begun if isinstance(begun, dict) and isinstance(begun.get("step"), str) else {}


class SubmitForm(forms.Form):
    idempotency_key = IdempotencyKeyField()
    seen = forms.CharField(widget=forms.HiddenInput)


class TakeForm(IdempotentForm):
    seen = forms.CharField()
    story = MultilineField(required=False)


class DraftStoryField(MultilineField):
    """A story that is saved while it is typed, so its last space or line break must stay."""

    def __init__(self, max_length: int = MAX_STORY) -> None:
        super().__init__(required=False, strip=False, max_length=max_length)


class DraftForm(SubmitForm):
    revision = forms.IntegerField()
    story = DraftStoryField()


class DraftAboutProposalForm(DraftForm):
    proposal_revision = forms.IntegerField()


class TakeBackForm(forms.Form):
    shown_at = forms.IntegerField()
    digest = forms.CharField()


class DraftStoryForm(forms.Form):
    idempotency_key = IdempotencyKeyField()
    story = DraftStoryField()
    # It may be over the story's limit, if texts from two devices were both kept.
    story_shown = DraftStoryField(MAX_NOTES)


class RollForm(SubmitForm):
    story = MultilineField(label="The story (optional)", required=False, rows=2)


class RealDiceForm(forms.Form):
    def __init__(
        self, dice_for: Callable[[Mapping[str, int]], Iterable[Die]], data: QueryDict | None, *, check: bool
    ) -> None:
        """Add a field for each die. `dice_for` gets the faces typed so far, as one may call for another."""
        super().__init__(data if check else None, prefix="die")
        numbers = {key: whole_number_or_none(data.get(key, "")) for key in data} if data else {}
        faces = {
            key.removeprefix("die-"): face for key, face in numbers.items() if face and 0 < face <= MAX_SIDES
        }
        for die in dice_for(faces):
            typed = data.get(self.add_prefix(die.key)) if data else None
            self.fields[die.key] = WholeNumberField(
                label=die.label, min_value=1, max_value=die.sides, initial=typed
            )


class AwardForm(IdempotentForm):
    story = MultilineField(
        label="Why", required=False, rows=2, help_text="Optional. It goes in their history."
    )


class CorrectionForm(IdempotentForm):
    story = MultilineField(label="Reason", rows=2, error_messages={"required": "Say why, for the history."})


class CloseOutForm(GameSessionFields, IdempotentForm):
    # The number that the game session was to have when the form was opened.
    number = forms.IntegerField(widget=forms.HiddenInput)

    # A plan's private notes as they were then.
    planned_notes = MultilineField(required=False, max_length=MAX_NOTES)
    planned_notes.widget = forms.HiddenInput()

    def renumber(self, number: int) -> None:
        self.data = dict(self.data.items()) | {"number": number}


class MendReasonForm(IdempotentForm):
    reason = MultilineField(
        label="Why", required=False, rows=2, help_text="Optional. It goes in the histories that change."
    )


def entries_by_character(values: Iterable[str]) -> dict[int, list[int]]:
    """Parse "id.number" values into entry numbers, in order, for each character's id."""
    numbers = defaultdict(set)
    for character_id, number in read_id_pairs(values):
        numbers[character_id].add(number)
    return {character_id: sorted(each) for character_id, each in numbers.items()}


class UndoForm(forms.Form):
    idempotency_key = IdempotencyKeyField()
    reason = MultilineField(required=False, rows=2, error_messages={"required": "Say why, for the history."})
    fresh_roll = forms.BooleanField(
        label="Grant a fresh roll",
        required=False,
        help_text="Otherwise doing this again uses the same choices and the same dice.",
    )

    def __init__(self, data: QueryDict | None, *, needs_reason: bool) -> None:
        super().__init__(data)
        self.fields["reason"].required = needs_reason
