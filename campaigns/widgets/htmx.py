"""One view serves a page and its fragments; these are the few places where the two differ."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


def render_part(
    request: HttpRequest, template: str, part: str, context: Mapping[str, object]
) -> HttpResponse:
    """The named fragment for htmx, and the whole page otherwise."""
    return render(request, f"{template}#{part}" if HtmxDetails(request) else template, context)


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
