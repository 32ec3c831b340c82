"""The page of the party's stash, with its log."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.common.htmx import fetched_forms
from campaigns.notices.live import live
from campaigns.play.forms.gear import GearList
from campaigns.play.gear import GearHolder
from campaigns.play.gear_posts import apply_gear_post, gear_list_of
from campaigns.play.stash_log import CHANGES_KEPT, stash_changes, told_to
from campaigns.players.requests import Request
from rules.engine.spelling import match_key

PAGE_SIZE = 20


@require_safe
@live
def stash(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    return _page(request, seat, gear_list_of(GearHolder(seat), search=request.GET.get("search", "")))


@require_POST
def stash_gear(request: Request, campaign_id: int) -> HttpResponse:
    """Add a line to the stash, or else count, hand over, edit or remove the one whose id is `item`."""
    seat = seat_for(request.user, campaign_id, change=True)
    gear_list = apply_gear_post(request, GearHolder(seat))
    if request.htmx:
        return render(request, "play/gear.html", _context(request, seat, gear_list))
    return _page(request, seat, gear_list) if gear_list.is_refused else redirect("stash", campaign_id)


def _context(request: Request, seat: Seat, gear_list: GearList) -> dict[str, object]:
    return seat.context() | {
        "gear_list": gear_list,
        "fetched": fetched_forms(request),
        "can_change_now": not seat.campaign.is_archived,
    }


def _page(request: Request, seat: Seat, gear_list: GearList) -> HttpResponse:
    search, changes = " ".join(request.GET.get("q", "").split()), stash_changes(seat)
    found = [each for each in changes if match_key(search) in match_key(each.name)] if search else changes
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    log = {"page": page, "changes": told_to(seat, page), "search": search, "changes_kept": CHANGES_KEPT}
    return render(request, "party/stash.html", _context(request, seat, gear_list) | log)
