"""Remembering whether a GM ticked "Roll in secret", so that it stays through reloads and live updates.

The browser's session keeps it for each form: a sheet's tray, and a campaign's formula box.
"""

from django.http import HttpRequest

from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.models import Character
from campaigns.play.forms import FormulaForm


def _session_key(place: Campaign | Character) -> str:
    return f"rolls in secret at {place.get_absolute_url()}"


def remember_secrecy(request: HttpRequest, place: Campaign | Character, form: FormulaForm) -> None:
    if form["is_secret"].value():
        request.session.setdefault(_session_key(place), True)
    else:
        request.session.pop(_session_key(place), None)


def initial_secrecy(request: HttpRequest, seat: Seat, place: Campaign | Character) -> dict[str, bool]:
    """Return the initial values for the roll form on this campaign's or character's page."""
    return {"is_secret": seat.is_gm and _session_key(place) in request.session}


def blank_formula_form(request: HttpRequest, seat: Seat) -> FormulaForm:
    return FormulaForm(initial=initial_secrecy(request, seat, seat.campaign))
