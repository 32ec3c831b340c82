"""Live pages. Each change raises its campaign's pulse, and a page polls its reader's campaigns' pulses."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db.models import QuerySet
from django.http import HttpResponse

from campaigns.campaign.models import Seat
from campaigns.players.models import User
from campaigns.players.requests import Request
from campaigns.widgets.prepared import Prepared

P = ParamSpec("P")


@Prepared
def _pulses(user_id: int) -> QuerySet[Seat, tuple[int, int]]:
    return Seat.objects.filter(user=user_id).order_by("pk").values_list("pk", "campaign__pulse")


def pulse_of(user: User) -> str:
    return "_".join(f"{seat}.{pulse}" for seat, pulse in _pulses(user.pk)) or "none"


def live(
    view: Callable[Concatenate[Request, P], HttpResponse],
) -> Callable[Concatenate[Request, P], HttpResponse]:
    """Make a page follow others' changes. The pulse is read before the page's data, so none slips between."""

    @wraps(view)
    def live_view(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        request.pulse = pulse_of(request.user)
        return view(request, *args, **kwargs)

    return live_view
