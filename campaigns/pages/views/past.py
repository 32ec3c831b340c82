"""The GM's pages for bringing in what a campaign played before Levelbook, and for editing a recap."""

from datetime import date

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.middleware import HtmxDetails

from campaigns.campaign import earlier_game_sessions, operations
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import (
    EarlierCountForm,
    EarlierGameSessionForm,
    GameSessionForm,
    NewEarlierGameSessionForm,
)
from campaigns.characters.access import made_characters
from campaigns.characters.log_lines import logged_dates
from campaigns.common.forms import form_with_input, post_data, read_id, refusal_on_form
from campaigns.pages.renumbering import renumber
from campaigns.players.requests import Request
from rules.engine.numbers import whole_number_or_none
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import pluralize


def past(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign = seat.campaign
    form = EarlierCountForm(campaign, post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            edits = form.edits().values()
            followed = sum(renumber(campaign=campaign, gm=request.user, edit=edit) for edit in edits)
            news = f" {pluralize(followed, 'reference')} in stories, comments and notes got the new numbers."
            messages.success(request, f"Saved.{news if followed else ''}")
            return redirect("past", campaign_id)
    characters = made_characters(seat).individuals().defer("start_json", "sheet_json")
    context = {
        "form": form,
        "characters": in_dictionary_order(characters.annotate(log_length=Count("log_lines"))),
        "without_recap": len(earlier_game_sessions.numbers_without_recap(campaign)),
    }
    return render(request, "pages/past.html", seat.context() | context)


def add_game_session(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign = seat.campaign
    missing = earlier_game_sessions.numbers_without_recap(campaign)
    dates = logged_dates(campaign)
    if data := post_data(request):
        data = _with_date_following(data, read_id(data.get("dated_for")), dates, or_none=True)
        is_redraw = HtmxDetails(request).target == "earlier-fields"
        form = form_with_input(NewEarlierGameSessionForm, data, check=not is_redraw)
    else:
        asked = read_id(request.GET.get("number"))
        number = asked if asked in missing else next(iter(missing), None)
        initial = {"number": number, "dated_for": number, "played_on": dates.get(number)}
        form = NewEarlierGameSessionForm(initial=initial)
    if form.is_valid():
        with refusal_on_form(form, "number"):
            del form.cleaned_data["dated_for"]
            added = earlier_game_sessions.add_earlier_game_session(
                campaign=campaign, gm=request.user, **form.cleaned_data
            )
            messages.success(request, f"You added {added}.")
            later = [each for each in missing if each > added.number]
            if "add_next" in request.POST and later:
                return redirect(
                    reverse("add_earlier_game_session", args=[campaign_id], query={"number": later[0]})
                )
            return redirect("journal", campaign_id)
    context = {"form": form, "has_more": len(missing) > 1}
    return render(request, "pages/add_earlier_game_session.html", seat.context() | context)


def edit_game_session(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    session, data = get_object_or_404(seat.campaign.game_sessions, number=number), post_data(request)
    if data and session.is_earlier:
        data = _with_date_following(data, number, logged_dates(seat.campaign), or_none=False)
    form = (EarlierGameSessionForm if session.is_earlier else GameSessionForm)(session, data)
    if form.is_valid():
        with refusal_on_form(form):
            operations.edit_game_session(game_session=session, gm=request.user, edits=form.edits())
            messages.success(request, "Saved.")
            session.refresh_from_db()
            return redirect(session)
    return render(
        request, "campaign/edit_game_session.html", seat.context() | {"game_session": session, "form": form}
    )


def _with_date_following(
    data: QueryDict, was: int, dates: dict[int | None, date], *, or_none: bool
) -> QueryDict:
    """Return a form's data with the log's date for its number, if it has the log's date for number `was`.

    Where the log has no date for the new number, the old date stays, unless `or_none`.
    """
    data, number = data.copy(), whole_number_or_none(data.get("number", ""))
    if data.get("played_on", "") == str(dates.get(was, "")) and (or_none or number in dates):
        data["played_on"], data["dated_for"] = str(dates.get(number, "")), str(number or "")
    return data
