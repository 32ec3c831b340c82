"""Context processors for the navigation bar and site-wide values."""

from functools import cache
from typing import cast

from django.conf import settings
from django.db.models import Exists
from django.http import HttpRequest

from campaigns.approvals.queue import is_free_for, queue_of
from campaigns.campaign.models import Role
from campaigns.characters.another_gm import needing_another_gm
from campaigns.common.queries import count_of
from campaigns.notices.operations import notices_of
from campaigns.players.models import User


def counts(request: HttpRequest) -> dict[str, object]:
    """Return the navigation bar's counts as functions, so that a fragment without it makes no query."""

    @cache
    def both() -> tuple[int, int]:
        user = cast(User, request.user)
        free = queue_of(user).filter(is_free_for(user.pk))
        with_setting = user.seats.filter(role=Role.GM, campaign__own_characters_need_another_gm=True)
        row = User.objects.filter(pk=user.pk).annotate(
            waiting=count_of(free),
            unread=count_of(notices_of(user).filter(is_read=False)),
            has_setting=Exists(with_setting),
        )
        waiting, unread, has_setting = row.values_list("waiting", "unread", "has_setting").first() or (
            0,
            0,
            False,
        )
        # This query is slow to build, so only those who may need it pay for it.
        if waiting and has_setting:
            waiting = free.exclude(character__in=needing_another_gm(user.pk)).count()
        return waiting, unread

    return {"queue_count": lambda: both()[0], "notice_count": lambda: both()[1]}


def site(request: HttpRequest) -> dict[str, object]:
    return {"open_signup": settings.OPEN_SIGNUP}
