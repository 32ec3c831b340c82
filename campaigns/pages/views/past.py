"""The GM's pages for bringing in what a campaign played before Levelbook, and for editing a recap."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.middleware import HtmxDetails

from campaigns.campaign import earlier_game_sessions, operations
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import (
    EarlierCountForm,
    EarlierGameSessionFields,
    EarlierGameSessionForm,
    GameSessionForm,
    NewEarlierGameSessionForm,
)
from campaigns.campaign.models import GameSession, Seat
from campaigns.characters.access import made_characters
from campaigns.characters.log_lines import logged_date
from campaigns.common.forms import post_data, read_id, refusal_on_form
from campaigns.pages import earlier_recaps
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
            references = pluralize(followed, "reference")
            news = f" {references} in recaps, stories, comments and notes got the new numbers."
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
    asked = read_id(request.GET.get("number"))
    initial = {"number": asked if asked in missing else next(iter(missing), None)}
    form = NewEarlierGameSessionForm(post_data(request), initial=initial)
    if _is_ready_to_save(request, seat, form):
        with refusal_on_form(form, "number"):
            added = earlier_recaps.add_earlier_game_session(
                campaign=campaign, gm=request.user, **form.cleaned_data
            )
            messages.success(request, f"You added {added}.")
            later = [each for each in missing if each > added.number]
            if "add_next" in request.POST and later:
                return redirect(
                    reverse("add_earlier_game_session", args=[campaign_id], query={"number": later[0]})
                )
            return redirect("journal", campaign_id)
    context = _form_context(seat, form) | {"has_more": len(missing) > 1}
    return render(request, "pages/add_earlier_game_session.html", seat.context() | context)


def edit_game_session(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    session = get_object_or_404(seat.campaign.game_sessions, number=number)
    if session.is_earlier:
        return _edit_earlier_game_session(request, seat, session)
    form = GameSessionForm(session, post_data(request))
    if form.is_valid_for(seat.campaign, number):
        with refusal_on_form(form):
            operations.edit_game_session(game_session=session, gm=request.user, edits=form.edits())
            messages.success(request, "Saved.")
            session.refresh_from_db()
            return redirect(session)
    return render(
        request, "campaign/edit_game_session.html", seat.context() | {"game_session": session, "form": form}
    )


def _edit_earlier_game_session(request: Request, seat: Seat, session: GameSession) -> HttpResponse:
    form = EarlierGameSessionForm(session, post_data(request))
    if _is_ready_to_save(request, seat, form):
        with refusal_on_form(form):
            news = earlier_recaps.edit_earlier_game_session(
                game_session=session,
                gm=request.user,
                edits=form.edits(),
                follows_references=form.cleaned_data["follows_references"],
            )
            messages.success(request, news)
            session.refresh_from_db()
            return redirect(session)
    context = _form_context(seat, form) | {"game_session": session}
    return render(request, "pages/edit_earlier_game_session.html", seat.context() | context)


def _is_ready_to_save(request: Request, seat: Seat, form: EarlierGameSessionFields) -> bool:
    """Return whether the form is valid, and wasn't only sent to ask for the log's date."""
    return HtmxDetails(request).target != "logged-date" and form.is_valid_for(seat.campaign)


def _form_context(seat: Seat, form: EarlierGameSessionFields) -> dict[str, object]:
    """Return the form, the number that is in it, and the log's date for that number."""
    number = whole_number_or_none(str(form["number"].value()))
    return {"form": form, "number": number, "logged_date": number and logged_date(seat.campaign, number)}
