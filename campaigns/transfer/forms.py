from typing import Any

from django import forms

from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.common.forms import IdempotentForm, NameField
from campaigns.library.files import as_cells
from campaigns.library.loading import library_of
from campaigns.library.scopes import sheets_of
from campaigns.transfer.tables.sheets import Sheet
from campaigns.transfer.tables.source import TableSourceForm
from rules.engine.limits import MAX_FILE_BYTES, MEGABYTE
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order


class ImportForm(IdempotentForm):
    file = forms.FileField(
        label="Character file",
        required=False,
        allow_empty_file=True,
        help_text=f"A .json file, up to {MAX_FILE_BYTES // MEGABYTE} MB.",
    )
    text = forms.CharField(
        label="Or paste its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    name = NameField(label="Character's name", required=False, help_text="Leave it blank to use the file's.")
    from_any_game = forms.BooleanField(
        label="Import it anyway",
        required=False,
        help_text="If you uploaded the file, choose it again.",
        widget=forms.HiddenInput,
    )

    def offer_to_import_anyway(self) -> None:
        self.fields["from_any_game"].widget = forms.CheckboxInput()

    def contents(self) -> bytes:
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file and text.strip():
            raise Refusal("Choose a file or paste its text, but not both.")
        if not (file or text.strip()):
            raise Refusal("Choose a character file, or paste its text.")
        contents: bytes = file.read(MAX_FILE_BYTES + 1) if file else text.encode()
        return contents


class LibraryImportForm(TableSourceForm):
    source = forms.TypedChoiceField(label="Or copy another campaign's", required=False, coerce=int)

    def __init__(self, seat: Seat, shared_as: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        runs = Campaign.objects.filter(seats__user=seat.user_id, seats__role=Role.GM, game=seat.campaign.game)
        others = runs.exclude(pk=seat.campaign_id).exclude(library_version="")
        self.shared_as = shared_as
        self.sources = {
            each.pk: each
            for each in in_dictionary_order(others)
            if not shared_as or shared_as in sheets_of(each)
        }
        self.fields["source"].choices = [("", "None"), *self.sources.items()]  # type: ignore[attr-defined]
        if not self.sources:
            del self.fields["source"]

    def read_new(self) -> list[Sheet]:
        if not (source := self.cleaned_data.get("source")):
            return super().read_new()
        if self.cleaned_data["file"]:
            raise Refusal("Choose a file or another campaign, but not both.")
        return [Sheet("", as_cells(library_of(self.sources[source], self.shared_as).rows(with_secrets=True)))]
