"""Live pages. Each change raises its campaign's pulse, and a page polls its reader's campaigns' pulses."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.campaign.models import Seat
from campaigns.players.requests import Request
from campaigns.speed.prepared import Prepared

P = ParamSpec("P")


@Prepared
def _pulses(user_id: int) -> QuerySet[Seat, tuple[int, int]]:
    return Seat.objects.filter(user=user_id).order_by("pk").values_list("pk", "campaign__pulse")


def pulse_of(user_id: int) -> str:
    """It is signed, so that a poll can be told "nothing new" without the work of finding out who asks."""
    return f"{user_id}.{salted_hmac('levelbook.pulse', str(list(_pulses(user_id)))).hexdigest()[:20]}"


def is_current(pulse: str) -> bool:
    given = re.fullmatch(r"([0-9]{1,18})\.[0-9a-f]+", pulse)
    return given is not None and constant_time_compare(pulse, pulse_of(int(given[1])))


def live(
    view: Callable[Concatenate[Request, P], HttpResponse],
) -> Callable[Concatenate[Request, P], HttpResponse]:
    """Make a page follow others' changes. The pulse is read before the page's data, so none slips between."""

    @wraps(view)
    def live_view(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        request.pulse = pulse_of(request.user.pk)
        return view(request, *args, **kwargs)

    return live_view
