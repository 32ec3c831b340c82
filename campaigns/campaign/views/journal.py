"""The journal: game sessions, their recaps, and the changes that followed each."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.advancement.close_out import standing_awards
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import GameSessionForm
from campaigns.campaign.journal import edit_game_session
from campaigns.characters.access import visible_characters
from campaigns.characters.feed import following
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.web.posts import posted
from rules.engine.refusals import Refusal

PAGE = 5


@require_safe
@live
def journal(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    page = Paginator(seat.campaign.game_sessions.order_by("-number"), PAGE).get_page(request.GET.get("page"))
    changes = following(seat, list(page))
    context = {"page": page, "game_sessions": [(each, changes[each.pk]) for each in page]}
    return render(request, "campaign/journal.html", seat.context() | context)


@require_safe
@live
def game_session(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    session = get_object_or_404(seat.campaign.game_sessions, number=number)
    context = {
        "game_session": session,
        "present": visible_characters(seat).filter(game_sessions=session),
        "feed": following(seat, [session])[session.pk],
        "has_awards": seat.is_gm and standing_awards(session).exists(),
    }
    return render(request, "campaign/game_session.html", seat.context() | context)


def edit(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    session = get_object_or_404(seat.campaign.game_sessions, number=number)
    form = GameSessionForm(session, posted(request))
    if form.is_valid():
        try:
            edit_game_session(game_session=session, gm=request.user, edits=form.edits())
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "Saved.")
            return redirect(session)
    return render(
        request, "campaign/edit_game_session.html", seat.context() | {"game_session": session, "form": form}
    )
