"""Response helpers for views that serve both htmx and ordinary requests."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from rules.engine.refusals import Refusal


def render_partial(
    request: HttpRequest, template: str, parts: Collection[str], context: Mapping[str, object]
) -> HttpResponse:
    """Render the template's partial that htmx targets, if it is in `parts`, or else the whole page."""
    target = HtmxDetails(request).target
    return render(request, f"{template}#{target}" if target in parts else template, context)


def fetched_forms(request: HttpRequest) -> dict[str, bool]:
    """Return the ids of the forms to draw in place of their links, and whether to unfold each.

    A link asks for its form with `?open=ID`. After that, the page's scripts name it in every request.
    """
    on_page = dict.fromkeys(request.headers.get("X-In-Use", "").split(","), False)
    return on_page | {request.GET.get("open", ""): True}


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Catch a Refusal and add it as an error message, for views with no form to show it on."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


class HtmxRedirectMiddleware(MiddlewareMixin):
    """Makes a redirect load a whole page. Otherwise htmx would swap the target page into this one."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (isinstance(response, HttpResponseRedirect) and HtmxDetails(request)):
            return response
        client_redirect = HttpResponseClientRedirect(response.url)
        client_redirect.cookies = response.cookies
        return client_redirect
