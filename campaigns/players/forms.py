"""A person's own details."""

from allauth.account.models import EmailAddress
from django import forms
from django.db import transaction

from campaigns.players.models import User


class EmailForm(forms.Form):
    """One address, unverified, as at sign-up. allauth's own page insists on a mail server."""

    email = forms.EmailField(
        label="Email (optional)", required=False, help_text="Used to reset your password."
    )

    @transaction.atomic
    def save(self, user: User) -> None:
        user.email = self.cleaned_data["email"].lower()
        user.save(update_fields=["email"])
        EmailAddress.objects.filter(user=user).delete()
        if user.email:
            EmailAddress.objects.create(user=user, email=user.email, primary=True)
