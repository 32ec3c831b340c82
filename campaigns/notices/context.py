"""The count of unread notices, for the navigation bar."""

from functools import cache

from django.http import HttpRequest

from campaigns.notices.operations import notices_of


def notices(request: HttpRequest) -> dict[str, object]:
    @cache
    def notice_count() -> int:
        return notices_of(request.user).filter(is_read=False).count() if request.user.is_authenticated else 0

    return {"notice_count": notice_count}
