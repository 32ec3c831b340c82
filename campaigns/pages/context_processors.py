"""Context processors for the navigation bar and site-wide values."""

from functools import cache
from typing import cast

from django.conf import settings
from django.db.models import OuterRef, Q
from django.http import HttpRequest

from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import is_free_for, queue_of
from campaigns.campaign.models import Role, Seat
from campaigns.characters.another_gm import needing_another_gm
from campaigns.common.queries import count_of
from campaigns.notices.models import Notice
from campaigns.players.models import User

# Every page runs this query, and building it takes longer than running it. So it is built once.
SEAT_COUNTS = Seat.objects.annotate(
    unread=count_of(Notice.objects.filter(seat=OuterRef("pk"), is_read=False)),
    waiting=count_of(
        Proposal.objects.filter(
            Q(claimant=None) | Q(claimant=OuterRef("pk")),
            status=Proposal.Status.WAITING,
            character__campaign=OuterRef("campaign"),
        )
    ),
).values_list(
    "unread",
    "waiting",
    "role",
    "campaign__is_archived",
    "campaign__own_characters_need_another_gm",
    named=True,
)


def counts(request: HttpRequest) -> dict[str, object]:
    """Return the navigation bar's counts as functions, so that a fragment without it makes no query."""
    # A request for an unknown host has no `user`, and its error page never asks for a count.
    seats = cache(lambda: list(SEAT_COUNTS.filter(user=request.user.pk)))

    @cache
    def queue_count() -> int:
        as_gm = [seat for seat in seats() if seat.role == Role.GM and not seat.campaign__is_archived]
        if any(seat.waiting and seat.campaign__own_characters_need_another_gm for seat in as_gm):
            user = cast(User, request.user)
            free = queue_of(user).filter(is_free_for(user.pk))
            return free.exclude(character__in=needing_another_gm(user.pk)).count()
        return sum(seat.waiting for seat in as_gm)

    return {"queue_count": queue_count, "notice_count": lambda: sum(seat.unread for seat in seats())}


def site(request: HttpRequest) -> dict[str, object]:
    return {"open_signup": settings.OPEN_SIGNUP}
