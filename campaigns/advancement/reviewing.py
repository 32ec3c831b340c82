"""The GM's forms show what they would do, and record only what was shown."""

from collections.abc import Callable, Sequence

from django.contrib import messages

from campaigns.advancement.outlooks import Outlook, approve_first, fingerprint
from campaigns.players.requests import Request


def is_confirmed(request: Request, outlooks: Sequence[Outlook]) -> bool:
    """Whether the form was sent to record this very preview."""
    return "record" in request.POST and request.POST.get("reviewed") == fingerprint(outlooks)


def look(request: Request, outlooks_now: Callable[[], list[Outlook]]) -> list[Outlook]:
    """The preview. If "Approve first" was pressed under this very preview, obey it and look again."""
    outlooks = outlooks_now()
    if "approve_first" not in request.POST or request.POST.get("reviewed") != fingerprint(outlooks):
        return outlooks
    for proposal in approve_first(outlooks=outlooks, gm=request.user):
        messages.info(request, f"{proposal.character}'s proposal is {proposal.status}. {proposal.reason}")
    messages.info(request, "Nothing else is recorded yet.")
    for outlook in outlooks:
        outlook.character.reload()
    return outlooks_now()


def review(outlooks: Sequence[Outlook]) -> dict[str, object]:
    """The context for advancement/review.html."""
    return {
        "outlooks": outlooks,
        "reviewed": fingerprint(outlooks),
        "breaks_any": any(outlook.breaks for outlook in outlooks),
    }
