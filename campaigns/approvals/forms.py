"""Forms that answer a proposal."""

from django import forms

from campaigns.widgets.plain import StoryField


class ApproveForm(forms.Form):
    revision = forms.IntegerField()


class RejectForm(forms.Form):
    reason = StoryField(rows=2, error_messages={"required": "Give the player a reason."})
