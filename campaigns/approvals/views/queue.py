from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.cards import ProposalCard
from campaigns.approvals.forms import read_reply
from campaigns.approvals.queue import sent_to, with_details
from campaigns.approvals.queue_filters import QueueFilter, QueuePlace, SortedQueue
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
    waiting = SortedQueue(gm, place.search)
    page = Paginator(waiting.ids[place.show], PAGE_SIZE).get_page(place.page)
    # Keep a card that the GM has answered or is typing in, even though its proposal has left the queue.
    shown = sent_to(gm).filter(pk__in={*page, *ids_in_use(request)})
    proposals = list(with_details(shown).prefetch_related(character))
    # One object for each campaign, so that its rules are read once.
    campaigns = {each.character.campaign_id: each.character.campaign for each in proposals}
    for proposal in proposals:
        proposal.character.campaign = campaigns[proposal.character.campaign_id]
    context = {
        "page": page,
        "cards": [
            ProposalCard(each, gm, for_gm=True, needs_another_gm=each.character_id in waiting.own_ids)
            for each in proposals
        ],
        "place": place,
        "filters": waiting.ids.items() if waiting.has_claimable or place.show != QueueFilter.ALL else (),
        "has_search": bool(place.search) or waiting.count > PAGE_SIZE,
        "waiting_count": waiting.count,
        "queue_count": waiting.to_answer_count,
        "several": waiting.to_answer_count > 1,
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
