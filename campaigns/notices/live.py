"""Live pages. Each change increments its campaign's `change_count`, which open pages hear of."""

import re
from collections.abc import Callable
from functools import wraps
from secrets import compare_digest
from typing import Concatenate, ParamSpec

from django.core.signing import Signer
from django.http import HttpResponse

from campaigns.campaign.models import Seat
from campaigns.players.requests import Request

P = ParamSpec("P")

MAX_IDS_IN_USE = 100


def get_change_token(user_id: int) -> str:
    """Return a token that changes whenever one of this person's campaigns does."""
    counts = Seat.objects.filter(user=user_id).order_by("pk").values_list("pk", "campaign__change_count")
    return sign_change_counts(user_id, list(counts))


def sign_change_counts(user_id: int, counts: list[tuple[int, int]]) -> str:
    """Return the token for each seat's id and count. It is signed, so checking it needs no session."""
    signature = Signer(salt="levelbook.change_token").sign(str(counts)).rpartition(":")[2]
    return f"{user_id}.{signature}"


def is_current(change_token: str) -> bool:
    match = re.fullmatch(r"([0-9]{1,18})\.[A-Za-z0-9_-]+", change_token)
    return match is not None and compare_digest(change_token, get_change_token(int(match[1])))


def ids_in_use(request: Request, name: str = "") -> set[int]:
    """Return the numbers of the cards that a page which fetches itself again wants to keep.

    live.js lists the ids of those cards and of their fields that hold input, such as `reason-12`. With a
    `name`, only the cards whose field of that name holds input are counted.
    """
    ids = request.headers.get("X-In-Use", "")
    return {int(number) for number in re.findall(rf"{name}-([0-9]{{1,18}})(?:,|$)", ids)[:MAX_IDS_IN_USE]}


def live(
    view: Callable[Concatenate[Request, P], HttpResponse],
) -> Callable[Concatenate[Request, P], HttpResponse]:
    """Make a page update itself. The token is read before the page's data, so that no change is missed."""

    @wraps(view)
    def live_view(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        request.change_token = get_change_token(request.user.pk)
        return view(request, *args, **kwargs)

    return live_view
