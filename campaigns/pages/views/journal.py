"""The journal: game sessions, their recaps, and the changes that followed each."""

from django.core.paginator import Paginator
from django.db.models import OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns.advancement.close_out import active_awards
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import GameSession, Recollection, Seat
from campaigns.characters.access import is_large, visible_characters
from campaigns.characters.models import LogLine
from campaigns.common.queries import count_of
from campaigns.notices.live import live
from campaigns.pages.feed import feed_by_game_session
from campaigns.players.requests import Request
from campaigns.schedule.attendance import visibly_present
from rules.engine.spelling import in_dictionary_order

GAME_SESSIONS_A_PAGE = 5
# Of what followed a game session, the journal shows the first few, and its own page has the rest.
CHANGES_IN_JOURNAL = 10
CHANGES_A_PAGE = 40


@require_safe
@live
def journal(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    recollections = count_of(Recollection.objects.filter(game_session=OuterRef("pk")))
    newest_first = seat.campaign.game_sessions.annotate(recollection_count=recollections).order_by("-number")
    paginator = Paginator(newest_first.select_related("gm"), GAME_SESSIONS_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    changes = feed_by_game_session(seat, list(page))
    present = visibly_present(seat, list(page)) if is_large(seat.campaign) else {}
    game_sessions = [
        (each, present.get(each.pk), changes[each.pk][:CHANGES_IN_JOURNAL], len(changes[each.pk]))
        for each in page
    ]
    context = {"page": page, "game_sessions": game_sessions}
    return render(request, "pages/journal.html", seat.context() | context)


@require_safe
@live
def game_session(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    if 0 < number <= seat.campaign.earlier_game_session_count:
        return _earlier_game_session(request, seat, number)
    session = get_object_or_404(seat.campaign.game_sessions.select_related("gm"), number=number)
    changes = feed_by_game_session(seat, [session])[session.pk]
    context = {
        "game_session": session,
        "present": in_dictionary_order(visible_characters(seat).filter(game_sessions=session)),
        "feed": Paginator(changes, CHANGES_A_PAGE).get_page(request.GET.get("page")),
        "has_awards": seat.is_gm and active_awards(session).exists(),
        **_recollections(seat, session),
    }
    return render(request, "pages/game_session.html", seat.context() | context)


def _earlier_game_session(request: Request, seat: Seat, number: int) -> HttpResponse:
    """Show a game session from before Levelbook, even with no recap, since stories and logs link to it."""
    lines = LogLine.objects.filter(character__in=visible_characters(seat), game_session_number=number)
    session = seat.campaign.game_sessions.filter(number=number).first()
    context = {
        "number": number,
        "game_session": session,
        **(_recollections(seat, session) if session else {}),
        "log": Paginator(lines.select_related("character__player"), CHANGES_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "pages/earlier_game_session.html", seat.context() | context)


def _recollections(seat: Seat, session: GameSession) -> dict[str, object]:
    recollections = list(session.recollections.select_related("author"))
    has_own = any(each.author_id == seat.user_id for each in recollections)
    return {
        "recollections": recollections,
        "can_add_recollection": not (has_own or seat.campaign.is_archived),
    }
