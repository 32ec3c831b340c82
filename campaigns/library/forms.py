"""The forms of the Library tab."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.text import capfirst

from campaigns.campaign.models import Campaign
from campaigns.common.editing import EditForm
from campaigns.common.forms import LineField, MultilineField, NameField
from campaigns.library.loading import library_of
from campaigns.library.models import LibraryRow
from rules.engine.library.contents import WriteInPolicy
from rules.engine.library.rows import MAX_DESCRIPTION, Availability, RowValues, read_row
from rules.engine.refusals import Malformed
from rules.engine.words import join_words

AVAILABILITIES = {
    Availability.USUAL: "Usual: it needs approval only if others of its kind do",
    Availability.OPEN: "Open: no approval needed",
    Availability.ASK: "Ask: it always needs your approval",
    Availability.CREATION: "Creation: new characters only",
    Availability.SECRET: "Secret: hidden until you give it",
}
POLICIES = {
    WriteInPolicy.USUAL: "Allowed as usual",
    WriteInPolicy.ASK: "Always wait for approval",
    WriteInPolicy.NO: "Not allowed",
}


class RowForm(EditForm):
    kind = forms.ChoiceField()
    name = NameField()
    description = MultilineField(
        label="What it does", required=False, max_length=MAX_DESCRIPTION, help_text="Markdown works."
    )
    points = LineField(required=False)
    under = LineField(required=False)
    requires = LineField(required=False)
    availability = forms.ChoiceField(choices=[(each.value, label) for each, label in AVAILABILITIES.items()])

    def __init__(self, campaign: Campaign, row: LibraryRow, data: QueryDict | None) -> None:
        self.catalog = campaign.system_for(row.shared_as).rules.catalog
        kinds = self.catalog.library_kinds.values()
        with_points = [kind.plural for kind in kinds if kind.points]
        with_parents = {kind.plural: kind.parents for kind in kinds if kind.under}
        unused = {"points": not with_points, "under": not with_parents}
        super().__init__(row, data, without=tuple(name for name, is_unused in unused.items() if is_unused))
        self.fields["kind"].choices = [(kind.key, capfirst(kind.label)) for kind in kinds]  # type: ignore[attr-defined]
        reading = library_of(campaign, row.shared_as).reading(row.as_row(), with_secrets=True)
        self.fields["requires"].help_text = render_to_string(
            "library/requires_help.html", {"example": self.catalog.example_requirement, "reading": reading}
        )
        if with_points:
            self.fields["points"].help_text = f"For {join_words(with_points)}: 2, 1-3 or 1, 3. Empty is any."
        for plural, parents in with_parents.items():
            self.fields["under"].help_text = f"For {plural}: {join_words(parents, 'or')}."

    def clean(self) -> dict[str, Any]:
        try:
            self.row: RowValues = read_row(self.cleaned_data, self.catalog)
        except Malformed as malformed:
            for problem in malformed.problems:
                if (column := str(problem.path[0])) not in self.errors:
                    self.add_error(column, f"{self[column].label} {problem.complaint}.")
        return self.cleaned_data


class PoliciesForm(forms.Form):
    """A menu for each kind, which says whether players may type names that aren't in the library."""

    def __init__(self, campaign: Campaign, shared_as: str, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix="policy")
        library = library_of(campaign, shared_as)
        for key, kind in library.catalog.library_kinds.items():
            self.fields[key] = forms.ChoiceField(
                label=f"Other {kind.plural}",
                choices=[(each.value, label) for each, label in POLICIES.items()],
                initial=library.write_in_policy(key).value,
                show_hidden_initial=True,
            )

    def changed_policies(self) -> dict[str, str]:
        return {key: self.cleaned_data[key] for key in self.changed_data}
