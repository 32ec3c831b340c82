"""Context processors for the navigation bar and site-wide values."""

from functools import cache
from typing import cast

from django.conf import settings
from django.http import HttpRequest

from campaigns.approvals.queue import queue_of
from campaigns.notices.live import POLL_SECONDS
from campaigns.notices.operations import notices_of
from campaigns.players.models import User
from campaigns.site.demo_roles import offered_roles
from rules.systems import SYSTEMS


def counts(request: HttpRequest) -> dict[str, object]:
    """Return the navigation bar's counts as functions, so that a fragment without it makes no query."""
    return {
        "queue_count": cache(lambda: queue_of(cast(User, request.user)).count()),
        "notice_count": cache(lambda: notices_of(cast(User, request.user)).filter(is_read=False).count()),
    }


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "systems": SYSTEMS.values(),
        "game_stylesheets": [f"{prefix}/style.css" for prefix, _ in settings.STATICFILES_DIRS],
        "demo_roles": offered_roles(),
        "open_signup": settings.OPEN_SIGNUP,
        "poll_seconds": POLL_SECONDS,
    }
