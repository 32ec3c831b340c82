"""Helpers for pages with a SheetForm, whose row buttons and running totals post to the page itself."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render

from campaigns.characters.sheet_form import SheetForm
from campaigns.players.requests import Request

TOTALS = "totals"


def is_submitted(request: Request, form: SheetForm) -> bool:
    """Return whether this request submits the form, and doesn't only redraw it or its totals."""
    return request.method == "POST" and not form.is_redraw and request.htmx.target != TOTALS


def render_sheet_form(
    request: Request, template: str, form: SheetForm, context: Mapping[str, object]
) -> HttpResponse:
    if request.htmx.target == TOTALS:
        template = f"characters/sheet_form.html#{TOTALS}"
    return render(request, template, {**context, "form": form, "system": form.system})
