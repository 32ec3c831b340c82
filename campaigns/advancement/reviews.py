"""The previews that an award, a correction, a close-out, a mend or an undo shows before it is recorded."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from django.contrib import messages

from campaigns.advancement.change_previews import ChangePreview, approve_broken_proposals
from campaigns.characters.another_gm import needs_another_gm
from campaigns.common.confirmation import asks_to_record, reviewed_in
from campaigns.common.fingerprints import fingerprint
from campaigns.players.requests import Request


class Review(NamedTuple):
    previews: Sequence[ChangePreview]
    # Whether the user pressed the `record` button on a page that showed these same previews.
    is_confirmed: bool
    # For advancement/change_previews.html and common/confirm_buttons.html.
    context: dict[str, object]


def review_change(
    request: Request,
    make_previews: Callable[[], Sequence[ChangePreview]],
    *,
    is_gm: bool = True,
    shared_totals_matter: bool = True,
) -> Review:
    """Preview the change. If "Approve first" was pressed, approve the proposals that it would break first.

    Unless `shared_totals_matter`, a preview holds for a shared sheet as long as it gets the same awards.
    Another table may be adding to that sheet at the same time.
    """
    previews, fingerprint_of = make_previews(), partial(_fingerprint_of, shared_totals_matter)
    if "approve_first" in request.POST and reviewed_in(request) == fingerprint_of(previews):
        for proposal in approve_broken_proposals(previews=previews, gm=request.user):
            messages.info(request, f"{proposal.status_in_words} {proposal.reason}")
        messages.info(request, "Nothing else is recorded yet.")
        for preview in previews:
            preview.character.reload()
        previews = make_previews()
    shown = fingerprint_of(previews)
    is_confirmed = asks_to_record(request) and reviewed_in(request) == shown
    own = [each.character for each in previews if is_gm and needs_another_gm(each.character, request.user.pk)]
    broken = [proposal for preview in previews for proposal, _ in preview.broken_proposals]
    is_for_another = any(
        each.character in own or each.is_claimed_by_other_than(request.user) for each in broken
    )
    context = {
        "previews": previews,
        "previews_changed": asks_to_record(request) and not is_confirmed,
        "reviewed": shown,
        "can_approve_first": is_gm and bool(broken) and not is_for_another,
        "left_to_another_gm": own,
    }
    return Review(previews, is_confirmed, context)


def _fingerprint_of(shared_totals_matter: bool, previews: Sequence[ChangePreview]) -> str:
    broken = [(each.pk, each.revision) for preview in previews for each, _ in preview.broken_proposals]
    results = [
        (
            each.character.pk,
            each.summary if shared_totals_matter or not each.character.is_shared else each.summary["lines"],
        )
        for each in previews
    ]
    return fingerprint([results, broken])
