from django import forms

from campaigns.common.forms import IdempotentForm, NameField
from rules.engine.limits import MAX_FILE_BYTES, MEGABYTE
from rules.engine.refusals import Refusal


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
