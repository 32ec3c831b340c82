"""Telling a form that was sent from one that is only asked for."""

from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form. `request.POST or None` would take a POST with nothing in it for a GET."""
    return request.POST if request.method == "POST" else None
