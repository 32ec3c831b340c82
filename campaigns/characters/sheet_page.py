"""Helpers for pages with a SheetForm, whose row buttons, live rows and running totals post to the page."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.characters.sheet_form import SheetForm
from campaigns.players.requests import Request

FIELDS_TEMPLATE = "characters/sheet_form.html"
TOTALS = "totals"
# The prefix of the id of a list whose rows redraw as the form changes: see common/rows.html.
LIVE_ROWS = "live-"


def is_submitted(request: Request, form: SheetForm) -> bool:
    """Return whether this request submits the form, rather than redrawing all or part of it."""
    return request.method == "POST" and not form.is_redraw and not _refreshed_template(request)


def render_sheet_form(
    request: Request, template: str, form: SheetForm, context: Mapping[str, object]
) -> HttpResponse:
    template = _refreshed_template(request) or template
    return render(request, template, {**context, "form": form, "system": form.system})


def _refreshed_template(request: Request) -> str:
    """Return the template for a part that refreshes itself, or "" if the request is for the whole page."""
    if request.htmx.target == TOTALS:
        return f"{FIELDS_TEMPLATE}#{TOTALS}"
    return FIELDS_TEMPLATE if (request.htmx.target or "").startswith(LIVE_ROWS) else ""
