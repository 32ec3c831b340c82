"""Answering a form, whether htmx sent it or the browser did."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from rules.engine.refusals import Refusal


def render_part(
    request: HttpRequest, template: str, part: str, context: Mapping[str, object]
) -> HttpResponse:
    """The named fragment for htmx, and the whole page otherwise."""
    return render(request, f"{template}#{part}" if HtmxDetails(request) else template, context)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """For a button with no form to return to: a refusal is shown on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def redirect_whole_page(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. htmx would follow a redirect itself, and put the page it reached inside this one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (isinstance(response, HttpResponseRedirect) and HtmxDetails(request)):
            return response
        client_redirect = HttpResponseClientRedirect(response.url)
        client_redirect.cookies = response.cookies
        return client_redirect

    return middleware
