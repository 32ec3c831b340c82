from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.cards import ProposalCard, comments_on
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import sent_to, with_details
from campaigns.approvals.queue_filters import QueueFilter, QueuePlace, SortedQueue
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.common.forms import read_id_pairs
from campaigns.notices.live import ids_in_use, live
from campaigns.players.requests import Request
from rules.engine.words import pluralize

PAGE_SIZE = 10


@require_safe
@live
def queue(request: Request) -> HttpResponse:
    gm, place = request.user, QueuePlace.read(request.GET)
    waiting = SortedQueue(gm, place.search)
    page = Paginator(waiting.ids[place.show], PAGE_SIZE).get_page(place.page)
    # Keep a card that the GM has answered, even though its proposal has left the queue.
    kept = ids_in_use(request)
    shown = (sent_to(gm) if kept else Proposal.objects).filter(pk__in={*page, *kept})
    proposals = _with_characters(list(with_details(shown)))
    prefetch_related_objects([each for each in proposals if each.claimant_id], "claimant__user")
    threads = comments_on(proposals)
    context = {
        "page": page,
        "cards": [
            ProposalCard(
                each,
                gm,
                for_gm=True,
                comments=threads[each.pk],
                has_other_gms=each.pk in waiting.claimable_ids,
                needs_another_gm=each.character_id in waiting.own_ids,
            )
            for each in proposals
        ],
        "place": place,
        "filters": waiting.ids.items() if waiting.claimable_ids or place.show != QueueFilter.ALL else (),
        "has_search": bool(place.search) or waiting.count > PAGE_SIZE,
        "waiting_count": waiting.count,
        "queue_count": waiting.to_answer_count,
        "several": waiting.to_answer_count > 1,
    }
    return render(request, "approvals/queue.html", context)


def _with_characters(proposals: list[Proposal]) -> list[Proposal]:
    """Give the proposals one object for each character and campaign, so that each is read once."""
    rows = Character.objects.select_related("player").defer("start_json")
    characters = rows.in_bulk({each.character_id for each in proposals})
    campaigns = Campaign.objects.in_bulk({each.campaign_id for each in characters.values()})
    for proposal in proposals:
        proposal.character = characters[proposal.character_id]
        proposal.character.campaign = campaigns[proposal.character.campaign_id]
    return proposals


@require_POST
def approve_several(request: Request) -> HttpResponse:
    revisions = dict(read_id_pairs(request.POST.getlist("ticked")))
    outcomes = list(decisions.approve_several(revisions=revisions, gm=request.user))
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
