"""The one way onto a character's ledger."""

from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import GM_ONLY, role_of
from campaigns.campaign.models import Role
from campaigns.characters.access import lock, lock_to_change
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.draft import Draft
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The sheet or its rules changed while this was open. Check it again, then confirm.")


@transaction.atomic
def append(
    *,
    character: Character,
    author: User | None,
    steps: Sequence[AnyStep],
    key: UUID,
    story: str = "",
    approver: User | None = None,
    seen: str | None = None,
    dice: str = "",
) -> Entry:
    """Apply steps to the present sheet, and record them. A key that was used before gives its entry again.

    `seen` is the character's version when the author last looked, for changes that depend on it.
    """
    character = lock(character.pk)
    by_gm = _check_actor(character, author, approver, steps)
    if entry := character.entries.filter(key=key).first():
        return entry
    if seen not in (None, character.version):
        raise Stale
    if steps or not character.is_new:
        require_active(character)

    campaign = character.campaign
    sheet = campaign.ruleset.apply(character.sheet, steps)
    entry = character.entries.create(
        campaign=campaign,
        number=character.entry_count,
        dice=dice,
        is_quiet=bool(steps) and all(step.quiet for step in steps),
        is_reveal=any(step.reveals for step in steps),
        steps=[step.to_json() for step in steps],
        sheet_json=sheet.printed(campaign.ruleset.house),
        telling=campaign.ruleset.tell(character.sheet, steps, sheet),
        house_rules=campaign.house_rules_versions.get(number=campaign.house_rules_number),
        author=author,
        by_gm=by_gm,
        approver=approver,
        story=story,
        key=key,
    )
    character.sheet, character.sheet_json = sheet, entry.sheet_json
    character.entry_count += 1
    character.status = Character.Status.ACTIVE
    character.save(update_fields=["sheet_json", "entry_count", "status"])
    return entry


def require_active(character: Character) -> None:
    if character.is_new:
        raise Refusal(f"{character}'s starting sheet has to be accepted first.")
    if character.is_retired:
        raise Refusal(f"{character} is retired. Bring the character back first.")


def check_approver(approver: User, character: Character, author: User | None) -> None:
    """GMs decide proposals. So may the site's owner, on the admin site, but never their own as a player."""
    is_owner = approver.is_superuser and approver != author
    if not is_owner and role_of(approver, character.campaign_id) != Role.GM:
        raise PermissionDenied(GM_ONLY)


def _check_actor(
    character: Character, author: User | None, approver: User | None, steps: Sequence[AnyStep]
) -> bool:
    """Raise unless these people may record these steps. Return whether the author acts as a GM."""
    if approver is not None:
        check_approver(approver, character, author)
        return False
    if author is None:
        raise PermissionDenied(GM_ONLY)
    if lock_to_change(character, author).is_gm:
        return True
    draft = Draft(character.campaign.ruleset, character.sheet, steps)
    unaccepted = character.is_new and character.campaign.system.needs_accepting(character.sheet)
    if unaccepted or draft.gated or any(step.gm_only for step in steps):
        raise PermissionDenied(GM_ONLY)
    return False


@transaction.atomic
def mend_story(*, entry: Entry, author: User, story: str) -> None:
    if entry.author_id != author.pk:
        raise PermissionDenied("Only its author can mend a story.")
    if story != entry.story:
        Entry.objects.filter(pk=entry.pk).update(story=story, story_edited=True)
