"""Starting a campaign, and its page: the party at a glance."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.advancement.first_steps import next_first_step
from campaigns.advancement.goals import party_goals
from campaigns.advancement.tools import tools_for
from campaigns.approvals.queue import waiting_by_character
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import StartForm
from campaigns.campaign.operations import start_campaign
from campaigns.characters.access import party_with_goals
from campaigns.characters.feed import feed
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.web.posts import posted
from rules.engine.refusals import Refusal


def start(request: Request) -> HttpResponse:
    form = StartForm(posted(request))
    if form.is_valid():
        try:
            return redirect(start_campaign(gm=request.user, **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "campaign/start.html", {"form": form})


@require_safe
@live
def party(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    characters = party_with_goals(seat)
    waiting = waiting_by_character(seat)
    context = seat.context() | {
        "party": [(each, waiting.get(each.pk, 0)) for each in characters if not each.is_retired],
        "retired": [each for each in characters if each.is_retired],
        "tools": tools_for(seat.campaign.system, characters) if seat.can_run else (),
        "goals": party_goals(characters) if seat.can_run else (),
        "feed": feed(seat),
        "first_step": next_first_step(seat.campaign, characters) if seat.can_run else None,
        "to_answer": sum(waiting.values()) if seat.can_run else 0,
        "has_character": any(each.player_id == seat.user_id and not each.is_retired for each in characters),
    }
    return render(request, "campaign/party.html", context)
