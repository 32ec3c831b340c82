import re
from collections.abc import Iterable

from django import forms

from campaigns.common.forms import MultilineField


class ApproveForm(forms.Form):
    revision = forms.IntegerField()


class RejectForm(forms.Form):
    reason = MultilineField(error_messages={"required": "Give the player a reason."})


class CommentForm(forms.Form):
    text = MultilineField(error_messages={"required": "Write something first."})


class SendAgainForm(forms.Form):
    seen = forms.CharField()
    text = MultilineField(required=False)


class AcceptForm(ApproveForm):
    seen = forms.CharField()


def parse_selected_revisions(values: Iterable[str]) -> dict[int, int]:
    """Parse the queue's "id.revision" checkbox values into the revision shown for each proposal id."""
    matches = (re.fullmatch(r"([0-9]{1,15})\.([0-9]{1,9})", value) for value in values)
    return {int(match[1]): int(match[2]) for match in matches if match}
