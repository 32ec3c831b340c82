from django import forms
from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from campaigns.campaign.access import GM_ONLY
from campaigns.campaign.forms import LINKS_HELP
from campaigns.common.editing import EditForm
from campaigns.common.forms import MultilineField, NameField, short_box
from campaigns.common.stale_forms import Stale
from campaigns.wiki.models import Page
from campaigns.wiki.operations import MAX_TEXT
from campaigns.wiki.tags import MAX_TAG_LENGTH, MAX_TAGS, distinct_tags
from rules.engine.refusals import Refusal

GM_FIELDS = ("is_secret", "secret_text")


class TagsField(forms.Field):
    """A list of tags, typed with commas between them."""

    widget = short_box("people, Saltmarsh")

    def prepare_value(self, value: object) -> object:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: object) -> list[str]:
        typed = (" ".join(tag.split()) for tag in str(value or "").split(","))
        return distinct_tags(filter(None, typed))

    def validate(self, value: list[str]) -> None:
        if len(value) > MAX_TAGS:
            raise forms.ValidationError(f"A page has at most {MAX_TAGS} tags, and these are {len(value)}.")
        if any(len(tag) > MAX_TAG_LENGTH for tag in value):
            raise forms.ValidationError(
                f"A tag has at most {MAX_TAG_LENGTH} characters. Put commas between them."
            )


class PageFields(forms.Form):
    title = NameField()
    text = MultilineField(
        required=False, max_length=MAX_TEXT, rows=10, help_text=f"Markdown works. {LINKS_HELP}"
    )
    secret_text = MultilineField(
        label="Secret part",
        required=False,
        max_length=MAX_TEXT,
        help_text="Only GMs see this, until one reveals it. Players can't tell that it is there.",
    )
    tags = TagsField(required=False, help_text="Put commas between them.")

    def remove_gm_fields(self) -> None:
        """Make this a player's form. One that was opened as a GM is refused, to keep its secret."""
        if any(self.data.get(name) for name in GM_FIELDS):
            raise PermissionDenied(GM_ONLY)
        self.fields = {name: field for name, field in self.fields.items() if name not in GM_FIELDS}


class NewPageForm(PageFields):
    field_order = ["title", "is_secret"]

    is_secret = forms.BooleanField(
        label="Secret page", required=False, help_text="Players see no trace of it until a GM reveals it."
    )


class EditPageForm(PageFields, EditForm):
    def __init__(self, page: Page, data: QueryDict | None) -> None:
        super().__init__(page, data)
        # Whether its author believes the page to be secret. That lasts until a save tells them otherwise.
        self.is_seen_as_secret = page.is_secret or "seen_as_secret" in self.data
        self._is_secret = page.is_secret

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Stale):
            self.is_seen_as_secret = self._is_secret
        super().refuse(refusal)
