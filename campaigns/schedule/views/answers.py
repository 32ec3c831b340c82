"""The buttons on a planned game session's card: yes, maybe, no, and the dates to tick."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.campaign.access import seat_for
from campaigns.common.forms import read_id
from campaigns.common.repeated_posts import run_once
from campaigns.players.requests import Request
from campaigns.schedule import answering
from campaigns.schedule.cards import cards_of
from campaigns.schedule.models import PlannedGameSession, Reply
from campaigns.schedule.tables import planned_for
from rules.engine.refusals import Refusal


@require_POST
def answer(request: Request, campaign_id: int, planned_id: int) -> HttpResponse:
    """Take a tap on a card. `?from=` names the page that the card is on."""
    seat = seat_for(request.user, campaign_id, change=True)
    planned, page, error = planned_for(seat, planned_id), request.GET.get("from", ""), ""
    try:
        _record_tap(request, planned)
    except Refusal as refusal:
        error = str(refusal)
    if request.htmx:
        [card] = cards_of([planned_for(seat, planned_id)], [seat])
        return render(request, "schedule/card.html", {"card": card, "shown_on": page, "error": error})
    if error:
        messages.error(request, error)
    if page in ("home", "campaign", "schedule"):
        return redirect(reverse(page, args=[] if page == "home" else [campaign_id]))
    return redirect(planned)


def _record_tap(request: Request, planned: PlannedGameSession) -> None:
    data = request.POST
    # A character's own button says yes with that character.
    reply = Reply.YES if "character" in data else data.get("reply")
    if date := data.get("tick") or data.get("untick"):
        run_once(
            request,
            answering.tick_date,
            planned=planned,
            actor=request.user,
            date_id=read_id(date),
            is_ticked="tick" in data,
        )
    elif reply in (Reply.YES, Reply.MAYBE, Reply.NO):
        run_once(
            request,
            answering.answer,
            planned=planned,
            actor=request.user,
            reply=Reply(reply),
            seen=data.get("seen", ""),
            character_id=read_id(data.get("character")) or None,
        )
    else:
        raise Refusal("Answer yes, maybe or no.")
