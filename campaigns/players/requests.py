"""The request type for views that require sign-in, which is all but those marked `login_not_required`."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from campaigns.players.models import User


class Request(HttpRequest):
    user: User
    htmx: HtmxDetails
    # Set by the `live` decorator.
    seen_changes: str
