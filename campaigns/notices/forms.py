from django import forms

from campaigns.notices.models import MAX_WEBHOOK_URL


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=MAX_WEBHOOK_URL,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
        help_text="Anyone who has it can post to the channel, so it isn't shown again.",
    )
