"""The request type of views that need a signed-in person, as all do unless marked `login_not_required`."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from campaigns.players.models import User


class Request(HttpRequest):
    user: User
    htmx: HtmxDetails
    # Set on live pages.
    change_token: str
