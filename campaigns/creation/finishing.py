"""Finishing a character, which brings it into play or sends it to the GM."""

from django.db import transaction

from campaigns.approvals.drafts import ShownDraft
from campaigns.approvals.models import Proposal
from campaigns.approvals.negotiation import send_draft
from campaigns.approvals.new_characters import send_start
from campaigns.approvals.submission import submit_draft
from campaigns.characters.models import Character, Entry
from campaigns.common.stale_forms import require_unchanged
from campaigns.creation.progress import REVIEW, lock_creation
from campaigns.players.models import User
from rules.engine.refusals import Refusal

CHANGED = "The character or its game changed while this was open. Check it again, then finish."


@transaction.atomic
def finish_character(*, character: Character, author: User, seen: str) -> Entry | Proposal:
    """Finish the character as its review showed it. `seen` is the `Creation.version` of that page."""
    creation = lock_creation(character, author)
    character = creation.character
    require_unchanged(seen, creation.version, CHANGED)
    if creation.obstacle:
        raise Refusal(creation.obstacle)
    if not creation.is_by_steps:
        character.creation_stage = REVIEW.key
        character.save(update_fields=["creation_stage"])
        return send_start(character, author, by_gm=creation.access.acts_as_gm)

    draft, about = creation.saved, creation.about
    draft.set_steps(list(creation.finished.steps))
    draft.story = "" if creation.is_counter_offer else character.description
    draft.save()
    shown = ShownDraft(draft.idempotency_key, draft.revision, draft.story)
    if about:
        return send_draft(
            proposal=about, author=author, seen=character.version, revision=about.revision, shown=shown
        )
    return submit_draft(character=character, author=author, seen=character.version, shown=shown)
