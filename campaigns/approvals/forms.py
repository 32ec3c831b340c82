from itertools import count
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.approvals.library_additions import Addition
from campaigns.common.forms import LineField, MultilineField, NameField, cleaned_data_or_refuse
from campaigns.library.write_ins import MAX_LINE


class RevisionForm(forms.Form):
    """The base of every decision's form. It posts the proposal's revision that the page showed."""

    revision = forms.IntegerField(error_messages={"required": "This form is out of date. Reload the page."})


class AdditionForm(forms.Form):
    """A write-in on a proposal's card, which the GM can edit before it goes into the library."""

    kind = forms.CharField()
    typed_name = forms.CharField()
    name = NameField(error_messages={"required": "A row in the library needs a name."})
    description = LineField(required=False, max_length=MAX_LINE)

    @staticmethod
    def prefix_for(index: int) -> str:
        return f"addition-{index}"


class ApproveForm(RevisionForm):
    despite_library = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        assert isinstance(self.data, QueryDict)
        additions = []
        for index in count() if "add_to_library" in self.data else ():
            form = AdditionForm(self.data, prefix=AdditionForm.prefix_for(index))
            if form.add_prefix("kind") not in self.data:
                break
            if form.add_prefix("add") in self.data:
                values = cleaned_data_or_refuse(form)
                additions.append(Addition(*(values[name] for name in Addition._fields)))
        return self.cleaned_data | {"additions": additions}


class ClaimForm(forms.Form):
    # The id of the seat whose claim the page showed, if the GM is taking it over.
    taken_from = forms.IntegerField(required=False)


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
