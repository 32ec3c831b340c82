"""Previewing a change, and checking that the user confirmed the preview that is still current."""

from collections.abc import Callable, Sequence

from django.contrib import messages

from campaigns.advancement.change_previews import ChangePreview, approve_broken_proposals
from campaigns.common.fingerprints import fingerprint
from campaigns.players.requests import Request


def is_confirmed(request: Request, previews: Sequence[ChangePreview]) -> bool:
    """Return whether the record button was pressed on a page that showed these same previews."""
    return "record" in request.POST and request.POST.get("reviewed") == _fingerprint_of(previews)


def get_previews(request: Request, make_previews: Callable[[], list[ChangePreview]]) -> list[ChangePreview]:
    """Return the previews. If "Approve first" was pressed for them, approve and compute them again."""
    previews = make_previews()
    if "approve_first" not in request.POST or request.POST.get("reviewed") != _fingerprint_of(previews):
        return previews
    for proposal in approve_broken_proposals(previews=previews, gm=request.user):
        messages.info(request, f"{proposal.status_in_words} {proposal.reason}")
    messages.info(request, "Nothing else is recorded yet.")
    for preview in previews:
        preview.character.reload()
    return make_previews()


def preview_context(request: Request, previews: Sequence[ChangePreview]) -> dict[str, object]:
    """Return the context for advancement/change_previews.html."""
    return {
        "previews": previews,
        "previews_changed": "record" in request.POST and not is_confirmed(request, previews),
        "reviewed": _fingerprint_of(previews),
        "breaks_a_proposal": any(preview.broken_proposals for preview in previews),
    }


def _fingerprint_of(previews: Sequence[ChangePreview]) -> str:
    """Return a hash of the previews. The form posts it back, so that only what was seen is recorded."""
    return fingerprint(
        [
            (
                each.character.pk,
                each.summary,
                [(proposal.pk, proposal.revision) for proposal, _ in each.broken_proposals],
            )
            for each in previews
        ]
    )
