"""The GM's screen, and its button that approves what a roll or draw earned."""

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.forms import RevisionForm
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import with_claims
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.characters.access import visible_characters
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.common.htmx import refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.notices.live import live
from campaigns.pages.screen import screens_of
from campaigns.play.roll_boxes import blank_formula_form, latest_rolls_context
from campaigns.players.requests import Request
from campaigns.schedule.tables import characters_at, planned_for
from rules.engine.names import MAX_NAME
from rules.engine.spelling import in_dictionary_order

MAX_WAITING = 5


@require_safe
@live
def screen(request: Request, campaign_id: int, planned_id: int | None = None) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    at_table = characters_at(planned_for(seat, planned_id)) if planned_id else visible_characters(seat)
    sheets, query = (
        in_dictionary_order(visible_characters(seat).active().filter(pk__in=at_table)),
        request.GET.get("q", "")[:MAX_NAME],
    )
    shared = [each for each in sheets if each.is_shared]
    prefetch_related_objects(sheets, "gear")
    prefetch_related_objects(shared, "shared_players")
    screens = screens_of([each for each in sheets if not each.is_shared], shared, query)
    context = {
        "has_party": bool(sheets),
        "screens": [each for each in screens if each.party],
        "is_for_hurt": screens[0].is_for_hurt,
        "has_harm": any(each.has_harm for each in screens),
        "hurt": [pair for each in screens for pair in each.hurt],
        "query": query,
        "earned": _earned_by_rolls(seat),
        **latest_rolls_context(seat, blank_formula_form(request, seat)),
    }
    return render(request, "pages/screen.html", seat.context() | context)


@require_POST
def confirm(request: Request, campaign_id: int, proposal_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    proposal = get_object_or_404(Proposal, pk=proposal_id, character__campaign=campaign_id)
    with refusal_as_message(request):
        revision = cleaned_data_or_refuse(RevisionForm(request.POST))["revision"]
        run_once(request, decisions.approve, proposal=proposal, gm=request.user, revision=revision)
        if request.htmx:
            return render(
                request, "pages/screen.html#earned", seat.context() | {"earned": _earned_by_rolls(seat)}
            )
    return redirect("screen", campaign_id)


def _earned_by_rolls(seat: Seat) -> list[Proposal]:
    waiting = Proposal.objects.filter(character__campaign=seat.campaign_id, status=Proposal.Status.WAITING)
    earned = with_claims(waiting.exclude(roll_url=""), seat.user_id)
    return list(earned.select_related("character__campaign", "character__player")[:MAX_WAITING])
