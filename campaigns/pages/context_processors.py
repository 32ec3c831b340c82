"""Context processors for the navigation bar and site-wide values."""

from functools import cache
from typing import cast

from django.conf import settings
from django.http import HttpRequest

from campaigns.approvals.queue import to_answer
from campaigns.common.queries import count_of
from campaigns.notices.operations import notices_of
from campaigns.players.models import User


def counts(request: HttpRequest) -> dict[str, object]:
    """Return the navigation bar's counts as functions, so that a fragment without it makes no query."""

    @cache
    def both() -> tuple[int, int]:
        user = cast(User, request.user)
        row = User.objects.filter(pk=user.pk).annotate(
            waiting=count_of(to_answer(user)), unread=count_of(notices_of(user).filter(is_read=False))
        )
        return row.values_list("waiting", "unread").first() or (0, 0)

    return {"queue_count": lambda: both()[0], "notice_count": lambda: both()[1]}


def site(request: HttpRequest) -> dict[str, object]:
    return {"open_signup": settings.OPEN_SIGNUP}
