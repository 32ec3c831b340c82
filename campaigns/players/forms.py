"""Forms for an account's name and email address."""

import unicodedata

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserChangeForm
from django.db import transaction
from django.http import QueryDict

from campaigns.common.forms import LineField
from campaigns.common.time_zones import TimeZoneSelect, time_zones
from campaigns.players import emails
from campaigns.players.models import User, owners
from rules.engine.names import clean_line
from rules.engine.refusals import InvalidValue

MAX_ACCOUNT_NAME = 40
# Characters of these bidirectional classes could reorder the username that is shown after a name.
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class AccountNameField(LineField):
    """The name that an account may show in place of its username. It is kept in `User.first_name`."""

    def __init__(self, *, label: str, help_text: str) -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=MAX_ACCOUNT_NAME)

    def validate(self, name: str) -> None:
        if not name:
            return
        try:
            clean_line(name, MAX_ACCOUNT_NAME)
        except InvalidValue as error:
            raise forms.ValidationError(f"This {error}.") from None
        if DIRECTION_CONTROLS.intersection(map(unicodedata.bidirectional, name)):
            raise forms.ValidationError("This has a character that can't be shown.")
        if not any(char.isalnum() for char in name):
            raise forms.ValidationError("A name needs a letter or a digit.")


class NameForm(forms.Form):
    name = AccountNameField(
        label="Your name (optional)", help_text="Your table sees it in place of your username."
    )


class TimeZoneForm(forms.Form):
    time_zone = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "Follow my device"), *time_zones()],
        widget=TimeZoneSelect,
        help_text="Planned game sessions and their reminders are in this zone.",
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, initial={"time_zone": user.time_zone if user.has_chosen_time_zone else ""})


class EmailForm(forms.Form):
    """Sets one unverified address, as at sign-up. allauth's own email page needs a mail server."""

    email = forms.EmailField(
        label="Email (optional)", required=False, max_length=254, help_text="Used to reset your password."
    )
    password = forms.CharField(
        label="Your password",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        help_text="Needed to change the address.",
    )
    wants_email = forms.BooleanField(
        label="Email me my notices",
        required=False,
        help_text="Proposals, answers and comments, and when you have something to spend.",
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, initial={"email": user.email, "wants_email": user.wants_email})
        self.user = user
        if not settings.HAS_MAIL_SERVER:
            del self.fields["wants_email"]

    def clean(self) -> None:
        email = self.cleaned_data.get("email")
        if self.cleaned_data.get("wants_email") and email == "":
            self.add_error("email", "Give an address for your notices, or turn them off.")
        elif email is not None and email.lower() != self.user.email.lower():
            self._check_new_address(email)

    def _check_new_address(self, email: str) -> None:
        """Ask for the password, since whoever has the address can reset it. A wrong one counts as a guess."""
        if not (password := self.cleaned_data.get("password")):
            self.add_error("password", "Type your password to change the address.")
        elif not get_adapter().reauthenticate(self.user, password):
            self.add_error("password", "That isn't your password.")
        elif emails.is_taken(email, self.user):
            self.add_error("email", emails.TAKEN)

    @transaction.atomic
    def save(self) -> None:
        user = self.user
        emails.set_email(user=user, email=self.cleaned_data["email"])
        user.wants_email = self.cleaned_data.get("wants_email", user.wants_email)
        user.save(update_fields=["wants_email"])


class AccountAdminForm(UserChangeForm[User]):
    first_name = AccountNameField(label="Name", help_text="Pages show it in place of the username.")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if emails.is_taken(email, self.instance):
            raise forms.ValidationError(emails.TAKEN)
        return email

    def clean(self) -> None:
        super().clean()
        stays_owner = all(self.cleaned_data.get(name) for name in ("is_active", "is_staff", "is_superuser"))
        # Locked until the admin's transaction ends, so that the last two can't step down at once.
        if not stays_owner and list(owners().select_for_update().order_by("pk")) == [self.instance]:
            raise forms.ValidationError(
                f"{self.instance.username} is the only owner, so Active, Staff status and Superuser status "
                "must stay ticked. Make someone else an owner first."
            )
