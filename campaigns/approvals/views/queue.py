"""The GM's queue."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.forms import parse_selected_revisions
from campaigns.approvals.previews import ProposalCard
from campaigns.approvals.queue import queue_of, with_details
from campaigns.characters.models import Character
from campaigns.notices.live import live
from campaigns.players.requests import Request
from rules.engine.words import pluralize


@require_safe
@live
def queue(request: Request) -> HttpResponse:
    character = Prefetch("character", Character.objects.select_related("campaign").defer("start_json"))
    cards = [ProposalCard(each) for each in with_details(queue_of(request.user)).prefetch_related(character)]
    context = {"cards": cards, "queue_count": len(cards), "several": len(cards) > 1}
    return render(request, "approvals/queue.html", context)


@require_POST
def approve_several(request: Request) -> HttpResponse:
    revisions = parse_selected_revisions(request.POST.getlist("ticked"))
    outcomes = list(decisions.approve_several(revisions=revisions, gm=request.user))
    if not outcomes:
        messages.error(request, "Tick the waiting proposals that you want to approve.")
    if approved := sum(not reason for _, reason in outcomes):
        messages.success(request, f"Approved {pluralize(approved, 'proposal')}.")
    for proposal, reason in outcomes:
        if reason:
            messages.warning(request, f"{proposal.character}'s proposal wasn't approved. {reason}")
    return redirect("queue")
