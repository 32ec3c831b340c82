import re
from collections.abc import Iterable

from django import forms

from campaigns.common.forms import MultilineField, cleaned_data_or_refuse


class RevisionForm(forms.Form):
    """The base of every decision's form. It posts the proposal's revision that the page showed."""

    revision = forms.IntegerField(error_messages={"required": "This form is out of date. Reload the page."})


class ReplyForm(forms.Form):
    text = MultilineField(required=False)


class RejectForm(RevisionForm):
    reason = MultilineField(error_messages={"required": "Give the player a reason."})


class CommentForm(RevisionForm):
    text = MultilineField(error_messages={"required": "Write something first."})


class AcceptForm(RevisionForm):
    seen = forms.CharField()


class SendAgainForm(AcceptForm, ReplyForm):
    pass


def read_reply(text: str) -> str:
    """Return a reply that was typed on a card before a button other than Comment was pressed."""
    return str(cleaned_data_or_refuse(ReplyForm({"text": text}))["text"])


def parse_selected_revisions(values: Iterable[str]) -> dict[int, int]:
    """Parse "id.revision" values into the revision shown for each proposal id."""
    matches = (re.fullmatch(r"([0-9]{1,15})\.([0-9]{1,9})", value) for value in values)
    return {int(match[1]): int(match[2]) for match in matches if match}
