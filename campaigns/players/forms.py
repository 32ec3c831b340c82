from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import QueryDict

from campaigns.players.models import User


class EmailForm(forms.Form):
    """Sets one unverified address, as at sign-up. allauth's own email page needs a mail server."""

    email = forms.EmailField(
        label="Email (optional)", required=False, max_length=254, help_text="Used to reset your password."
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
        if self.cleaned_data.get("wants_email") and self.cleaned_data.get("email") == "":
            self.add_error("email", "Give an address for your notices, or turn them off.")

    @transaction.atomic
    def save(self) -> None:
        user = self.user
        user.email = self.cleaned_data["email"].lower()
        user.wants_email = self.cleaned_data.get("wants_email", user.wants_email)
        user.save(update_fields=["email", "wants_email"])
        EmailAddress.objects.filter(user=user).delete()
        if user.email:
            EmailAddress.objects.create(user=user, email=user.email, primary=True)
