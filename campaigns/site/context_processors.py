"""What every page's template knows about the site."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest

from campaigns.approvals.queue import queue_of
from campaigns.notices.operations import notices_of
from campaigns.site.demo_roles import offered_roles
from rules.systems import SYSTEMS


def counts(request: HttpRequest) -> dict[str, object]:
    """For the navigation bar. They are functions, so that a fragment without it makes no query."""

    @cache
    def both() -> tuple[int, ...]:
        if not request.user.is_authenticated:
            return 0, 0
        return queue_of(request.user).count(), notices_of(request.user).filter(is_read=False).count()

    return {"queue_count": lambda: both()[0], "notice_count": lambda: both()[1]}


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "systems": SYSTEMS.values(),
        "game_stylesheets": [f"{prefix}/style.css" for prefix, _ in settings.STATICFILES_DIRS],
        "demo_roles": offered_roles(),
        "open_signup": settings.OPEN_SIGNUP,
    }
