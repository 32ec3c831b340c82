from operator import attrgetter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.cards import ProposalCard
from campaigns.approvals.forms import read_reply
from campaigns.approvals.queue import queue_of, sent_to, with_details
from campaigns.approvals.queue_filters import QueueCounts, QueueFilter, QueuePlace
from campaigns.characters.models import Character
from campaigns.common.forms import read_id_pairs
from campaigns.notices.live import ids_in_use, live
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize

PAGE_SIZE = 20


@require_safe
@live
def queue(request: Request) -> HttpResponse:
    character = Prefetch(
        "character", Character.objects.select_related("campaign", "player").defer("start_json")
    )
    gm, place = request.user, QueuePlace.read(request.GET)
    counts = QueueCounts.of(gm)
    waiting = with_details(queue_of(gm).filter(place.show.condition(gm)), gm).prefetch_related(character)
    paginator = Paginator(waiting, PAGE_SIZE)
    # It would otherwise count them again.
    paginator.count = counts.by_filter[place.show]
    page = paginator.get_page(place.page)
    proposals = list(page)
    # Keep a card that the GM has answered or is typing in, even though its proposal has left the queue.
    if staying := ids_in_use(request) - {each.pk for each in proposals}:
        proposals += with_details(sent_to(gm).filter(pk__in=staying), gm).prefetch_related(character)
        proposals.sort(key=attrgetter("sent_at", "pk"))
    # One object for each campaign, so that its rules are read once.
    campaigns = {each.character.campaign_id: each.character.campaign for each in proposals}
    for proposal in proposals:
        proposal.character.campaign = campaigns[proposal.character.campaign_id]
    context = {
        "page": page,
        "cards": [ProposalCard(each, gm, for_gm=True) for each in proposals],
        "place": place,
        "filters": counts.by_filter.items() if counts.has_claimable or place.show != QueueFilter.ALL else (),
        "queue_count": counts.to_answer,
        "several": counts.to_answer > 1,
        "with_typed_reason": ids_in_use(request, "reason"),
    }
    return render(request, "approvals/queue.html", context)


@require_POST
def approve_several(request: Request) -> HttpResponse:
    revisions = dict(read_id_pairs(request.POST.getlist("ticked")))
    try:
        replies = {pk: read_reply(request.POST.get(f"text-{pk}", "")) for pk in revisions}
    except Refusal as refusal:
        messages.error(request, f"Nothing was approved, because of one of the replies. {refusal}")
        return redirect(QueuePlace.read(request.POST).url)
    outcomes = list(decisions.approve_several(revisions=revisions, replies=replies, gm=request.user))
    if gone := len(revisions) - len(outcomes):
        messages.warning(request, f"{pluralize(gone, 'ticked proposal')} had left the queue already.")
    if not revisions:
        messages.error(request, "Tick the waiting proposals that you want to approve.")
    if approved := sum(not reason for _, reason in outcomes):
        messages.success(request, f"You approved {pluralize(approved, 'proposal')}.")
    for proposal, reason in outcomes:
        if reason:
            messages.warning(request, f"{proposal.character}'s proposal wasn't approved. {reason}")
    return redirect(QueuePlace.read(request.POST).url)
