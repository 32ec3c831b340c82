"""Leading a form that was sent from a GM's screen back to it."""

from django.urls import reverse

MAX_LENGTH = 2000


def screen_at(campaign_id: int, address: str) -> str:
    """Return the address that a form gave, if it is one of the campaign's screens, or else the Screen tab."""
    tab = reverse("screen", args=[campaign_id])
    return address if address.startswith(tab) and len(address) <= MAX_LENGTH else tab
