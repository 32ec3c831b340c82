"""The form through which a spreadsheet's rows come in, pasted or as a file."""

from django import forms

from campaigns.common.spreadsheets import MAX_FILE_BYTES
from rules.engine.limits import MEGABYTE
from rules.engine.refusals import Refusal


class SpreadsheetForm(forms.Form):
    text = forms.CharField(
        label="Paste rows from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
        help_text="With the row of headings.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        allow_empty_file=True,
        help_text=f"CSV or xlsx, up to {MAX_FILE_BYTES // MEGABYTE} MB. It replaces what is pasted.",
    )

    def contents(self) -> bytes | str:
        file = self.cleaned_data["file"]
        contents: bytes | str = file.read() if file else self.cleaned_data["text"]
        if not contents.strip():
            raise Refusal("The file is empty." if file else "Paste some rows, or choose a file.")
        return contents
