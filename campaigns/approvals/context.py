"""The queue's count, for the navigation bar."""

from functools import cache

from django.http import HttpRequest

from campaigns.approvals.queue import queue_of


def queue(request: HttpRequest) -> dict[str, object]:
    @cache
    def queue_count() -> int:
        """A function, so that a fragment without the navigation bar makes no query."""
        return queue_of(request.user).count() if request.user.is_authenticated else 0

    return {"queue_count": queue_count}
