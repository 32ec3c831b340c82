"""Each person's time zone, which follows their device unless they have chosen one."""

from collections.abc import Callable
from typing import cast

from django.db import transaction
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaigns.common.optional_writes import optional_write
from campaigns.common.repeated_posts import record_change
from campaigns.common.time_zones import known_time_zones
from campaigns.players.models import User

# site.js sets it on every page, so it is there before anyone signs in.
DEVICE_ZONE_COOKIE = "time_zone"


class DeviceTimeZoneMiddleware(MiddlewareMixin):
    """Notes the zone of a signed-in person's device. It must come after the check of the sign-in."""

    def process_view(self, request: HttpRequest, view: Callable[..., object], *arguments: object) -> None:
        # Other views may never load the user, and mustn't pay a query for this.
        if not getattr(view, "login_required", True):
            return
        # A page that refreshes itself may have been left open at home by someone who is abroad.
        if "X-Live" in request.headers:
            return
        user, zone = cast(User, request.user), request.COOKIES.get(DEVICE_ZONE_COOKIE)
        if not zone or zone == user.time_zone or user.has_chosen_time_zone or zone not in known_time_zones():
            return
        user.time_zone = zone
        with optional_write():
            User.objects.filter(pk=user.pk, has_chosen_time_zone=False).update(time_zone=zone)


@transaction.atomic
def choose_time_zone(*, user: User, zone: str) -> None:
    """Keep the user in one zone or, given "", let their next page take it from their device again."""
    record_change()
    user.time_zone, user.has_chosen_time_zone = zone, bool(zone)
    user.save(update_fields=["time_zone", "has_chosen_time_zone"])
