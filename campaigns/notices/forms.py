from typing import Any

from allauth.account.forms import ResetPasswordForm
from django import forms
from django.http import HttpRequest

from campaigns.notices.models import MAX_WEBHOOK_URL
from campaigns.notices.operations import queue_password_reset
from campaigns.players.addresses import link_to_share


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=MAX_WEBHOOK_URL,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
        help_text="Anyone who has it can post to the channel, so it isn't shown again.",
    )


class PasswordResetForm(ResetPasswordForm):
    """Queues the email, so that the page never shows whether an address has an account."""

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email: str = self.cleaned_data["email"]
        queue_password_reset(email=email, site_url=link_to_share(request, "/").removesuffix("/"))
        return email
