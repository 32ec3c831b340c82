"""The page with a person's calendar address, and the feed that calendar apps fetch from it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.common import rate_limits
from campaigns.common.htmx import refusal_as_message
from campaigns.players.addresses import is_local_only, link_to_share
from campaigns.players.requests import Request
from campaigns.schedule import calendar_feeds


@require_safe
@never_cache
def calendar(request: Request) -> HttpResponse:
    context: dict[str, object] = {}
    if found := calendar_feeds.feed_of(request.user):
        link = link_to_share(request, found.get_absolute_url())
        webcal_link = f"webcal://{link.partition('://')[2]}"
        context = {"link": link, "webcal_link": webcal_link, "is_local_only": is_local_only(link)}
    return render(request, "schedule/calendar.html", context)


@require_POST
def switch_on(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        calendar_feeds.switch_on_feed(user=request.user)
    return redirect("calendar")


@require_POST
def renew(request: Request) -> HttpResponse:
    with refusal_as_message(request):
        calendar_feeds.renew_feed(user=request.user)
        messages.success(request, "The old address no longer works. Subscribe to this one in its place.")
    return redirect("calendar")


@require_POST
def switch_off(request: Request) -> HttpResponse:
    calendar_feeds.switch_off_feed(user=request.user)
    messages.success(request, "The address no longer works. Remove the calendar from your apps too.")
    return redirect("calendar")


@login_not_required
@require_safe
@never_cache
@rate_limits.limit_wrong_links
def feed(request: HttpRequest, calendar_token: str) -> HttpResponse:
    # Imported here, since icalendar would add a tenth of a second to every start.
    from campaigns.schedule.calendar_file import calendar_file

    if (found := calendar_feeds.find_feed(calendar_token)) is None:
        raise Http404
    content = calendar_file(found.user, site_url=link_to_share(request, "/").removesuffix("/"))
    return HttpResponse(content, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
