"""Loading a page for its reader. A secret page gets a player the same 404 as one that never existed."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.campaign.access import GM_ONLY, seat_for
from campaigns.campaign.models import Seat
from campaigns.players.models import User
from campaigns.wiki.models import Page


def page_for(
    user: User, campaign_id: int, key: UUID, *, change: bool = False, gm: bool = False
) -> tuple[Seat, Page]:
    """Return the user's seat and the page. With `change` or `gm`, refuse an archived campaign."""
    seat = seat_for(user, campaign_id, change=change or gm)
    page = get_object_or_404(Page.objects.visible_to(seat), key=key)
    if gm and not seat.is_gm:
        raise PermissionDenied(GM_ONLY)
    return seat, page


def pages_context(seat: Seat, **more: object) -> dict[str, object]:
    """Return the template context of anything under the Pages tab."""
    return seat.context() | {"parent_tab": "pages"} | more
