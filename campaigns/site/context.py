"""What every page's template knows about the site."""

from functools import cache

from django.conf import settings
from django.db.models import QuerySet, Subquery
from django.http import HttpRequest

from campaigns.approvals.queue import queue_of
from campaigns.notices.operations import notices_of
from campaigns.players.models import User
from campaigns.site.demo_roles import offered_roles
from campaigns.speed.prepared import Prepared, count_of
from rules.systems import SYSTEMS


@Prepared
def _counts(user_id: int) -> QuerySet[User, tuple[int, int]]:
    user = User(pk=user_id)
    waiting, unread = count_of(queue_of(user)), count_of(notices_of(user).filter(is_read=False))
    return User.objects.filter(pk=user_id).values_list(Subquery(waiting), Subquery(unread))


def counts(request: HttpRequest) -> dict[str, object]:
    """For the navigation bar. They are functions, so that a fragment without it makes no query."""

    @cache
    def both() -> tuple[int, ...]:
        return next(_counts(request.user.pk), (0, 0)) if request.user.is_authenticated else (0, 0)

    return {"queue_count": lambda: both()[0], "notice_count": lambda: both()[1]}


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "systems": SYSTEMS.values(),
        "game_stylesheets": [f"{prefix}/style.css" for prefix, _ in settings.STATICFILES_DIRS],
        "demo_roles": offered_roles(),
        "open_signup": settings.OPEN_SIGNUP,
    }
