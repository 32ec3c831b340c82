"""Forms that answer a proposal."""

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


def read_ticked(values: Iterable[str]) -> dict[int, int]:
    """The queue's checkboxes: the revision that was shown, by each proposal's id."""
    matches = (re.fullmatch(r"([0-9]{1,15})\.([0-9]{1,9})", value) for value in values)
    return {int(match[1]): int(match[2]) for match in matches if match}
