"""A person's draft for a character: picks kept on the server until they are submitted.

A draft may be `about` a proposal. It is then the player's revision of it, or a GM's counter-offer.
The players of a shared sheet have one draft between them.
"""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID, uuid5

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.approvals.pick_changes import set_picks, unseen_picks
from campaigns.approvals.queue import earlier_submission, known_names, open_proposals, try_steps
from campaigns.campaign.access import GM_ONLY
from campaigns.characters.access import CharacterAccess, lock_to_change
from campaigns.characters.kept_dice import require_kept_dice
from campaigns.characters.ledger import require_may_pick
from campaigns.characters.models import Character
from campaigns.common.forms import MAX_STORY
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.library.write_ins import WriteIn
from campaigns.players.models import User
from rules.engine.creation import without_finish
from rules.engine.dice import DiceFirstStep, NeedsDice
from rules.engine.draft import AnyDraft, pick_digest, steps_before, steps_to_reach, without_latest
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

MAX_PICKS = 200
PICKS_CHANGED = (
    "These picks changed in another tab, another player changed them, or one didn't go through. Check them."
)
STORY_CHANGED = "The story was edited in another tab, or by another player. Read it again."


class ShownDraft(NamedTuple):
    """The key, revision and story of a draft, as the submitted form showed them."""

    idempotency_key: UUID
    revision: int
    story: str
    # For a shared sheet: the latest change of its picks.
    change: int | None = None

    def require_same_as(self, draft: Proposal, author: User) -> None:
        # A tap that was queued behind a pick only predicts its revision, which another player's could reach.
        _require_all_picks_seen(draft, author, self.change)
        require_unchanged(self.idempotency_key, draft.idempotency_key, PICKS_CHANGED)
        require_unchanged(self.revision, draft.revision, PICKS_CHANGED)
        require_unchanged(self.story.strip(), draft.story.strip(), STORY_CHANGED)


class TriedDraft(NamedTuple):
    """A draft as it is saved, its picks tried on the sheet, and the character's open proposals."""

    saved: Proposal
    draft: AnyDraft
    proposals: list[Proposal]


def _require_all_picks_seen(draft: Proposal, author: User, seen_change: int | None) -> None:
    if unseen_picks(draft, author, seen_change).changes:
        raise Stale(PICKS_CHANGED)


def story_to_send(draft: Proposal) -> str:
    """Return the draft's story. It may have grown past the limit, when two devices' texts were both kept."""
    if len(story := draft.story.strip()) > MAX_STORY:
        raise Refusal(f"The story has {len(story)} characters, and may have at most {MAX_STORY}.")
    return story


def require_player_steps(character: Character, steps: Sequence[AnyStep]) -> None:
    """Refuse GM-only steps, and any dice but those that were rolled first and kept for the character."""
    if any(step.gm_only for step in steps):
        raise PermissionDenied(GM_ONLY)
    for step in steps:
        if step.is_rolled and not isinstance(step, DiceFirstStep):
            raise NeedsDice(step)
    require_kept_dice(character, steps)


def in_order(character: Character, steps: Sequence[AnyStep]) -> list[AnyStep]:
    """Return the steps in the order that the game gives them in one entry."""
    return list(character.system.rules.in_order(character.sheet, character.ruleset.house, steps))


def draft_of(
    character: Character,
    author: User,
    proposals: list[Proposal] | None = None,
    *,
    about: Proposal | None = None,
) -> Proposal:
    """Return the author's draft, or a new unsaved one."""
    proposals = open_proposals(character) if proposals is None else proposals
    owner = transitions.draft_owner(character, author, about=about)
    whose = owner and owner.pk, about and about.pk
    for proposal in proposals:
        if proposal.is_draft and (proposal.author_id, proposal.about_id) == whose:
            return proposal
    if about is None:
        return Proposal(character=character, author=owner)
    about = next((each for each in proposals if each == about), about)
    transitions.require_status(about, *Proposal.UNDECIDED)
    if about.awards_of_id:
        raise Refusal("These are a game session's awards. To change them, mend its close-out.")
    is_own = about.belongs_to(author)
    steps = without_finish(step for step in about.counter or about.steps if not (is_own and step.gm_only))
    return Proposal(
        character=character,
        author=owner,
        about=about,
        steps_json=[step.to_json() for step in steps],
        write_ins_json=about.write_ins_json,
        story=about.story if is_own else "",
        # Stable until the proposal's revision changes, so that an unsaved draft can be submitted.
        idempotency_key=uuid5(about.idempotency_key, f"{about.revision} {owner and owner.pk}"),
    )


def try_draft(access: CharacterAccess, author: User, about: Proposal | None) -> TriedDraft:
    """Read the author's draft, and try its picks."""
    proposals = open_proposals(access.character)
    saved = draft_of(access.character, author, proposals, about=about)
    return TriedDraft(saved, try_steps(access, saved.steps, proposals, about=about), proposals)


def save_draft(draft: Proposal) -> None:
    """Save a draft, and show a shared sheet's other players the change. Lock the campaign first."""
    draft.save()
    if draft.character.is_shared:
        draft.character.campaign.count_change()


@transaction.atomic
def pick(
    *,
    character: Character,
    author: User,
    steps: Sequence[AnyStep] = (),
    counts: Sequence[tuple[AnyStep, int]] = (),
    about: Proposal | None = None,
    refine: bool = False,
    write_ins: Sequence[WriteIn] = (),
    seen_change: int | None = None,
) -> TriedDraft:
    """Add the steps to the draft, all or none, and return the draft.

    Each step in `counts` is added or taken out until the draft has it that often. With `refine`, the game may
    adjust a step that was typed by hand. `seen_change` is the latest change of a shared sheet's picks that
    the author saw. A step is refused if another player has changed what it would do since then.
    """
    access = lock_to_change(character, author)
    system = character.system
    require_may_pick(access.character)
    saved, draft, proposals = unchanged = try_draft(access, author, about)
    missing, spare = steps_to_reach(saved.steps, counts)
    steps, picks = [*steps, *missing], without_latest(saved.steps, spare)
    if not (steps or spare):
        return unchanged
    if steps and len(picks) + len(steps) > MAX_PICKS:
        raise Refusal(f"A draft holds at most {MAX_PICKS} picks. Submit these first.")

    unseen = unseen_picks(saved, author, seen_change)
    for step in steps:
        if about and access.acts_as_gm and step.discount:
            # An award goes first, where it can pay for the picks.
            so_far, picks = draft.with_steps(()), [step, *picks]
        else:
            require_player_steps(access.character, [step])
            so_far = draft.with_steps(picks)
            if step.name_fields:
                step = known_names(access).respell_step(step, so_far.sheet_after_proposals)
            if refine:
                step = system.presentation.refine_typed_step(so_far, step)
            picks = [*picks, step]
            if (earlier := steps_before(so_far.ruleset, access.character.sheet, picks)) != picks[:-1]:
                so_far = draft.with_steps(earlier)
        unseen.require_same_meaning(step, so_far)
        if refusal := so_far.offer(step).refusal:
            raise refusal
    set_picks(saved, in_order(access.character, system.presentation.order_picks(picks)), author)
    saved.add_write_ins(write_ins)
    save_draft(saved)
    return TriedDraft(saved, draft.with_steps(saved.steps), proposals)


@transaction.atomic
def remove_pick(
    *, character: Character, author: User, digest: str, shown_at: int, about: Proposal | None = None
) -> AnyStep:
    """Remove the pick with this digest that is nearest to where it was shown. Picks that needed it stay."""
    draft = draft_of(lock_to_change(character, author).character, author, about=about)
    steps = draft.steps
    if not (same := [index for index, step in enumerate(steps) if pick_digest(step) == digest]):
        raise Stale(PICKS_CHANGED)
    index = min(same, key=lambda each: abs(each - shown_at))
    set_picks(draft, steps[:index] + steps[index + 1 :], author)
    save_draft(draft)
    return steps[index]


@transaction.atomic
def save_story(
    *,
    character: Character,
    author: User,
    story: str,
    story_shown: str,
    idempotency_key: UUID,
    about: Proposal | None = None,
) -> str | None:
    """Save and return the draft's story. If another device has saved one since `story_shown`, keep both.

    Return None if the form's draft has been submitted, so that a late request doesn't start a new one.
    """
    draft = draft_of(lock_to_change(character, author).character, author, about=about)
    if not draft.pk and (
        idempotency_key != draft.idempotency_key if about else earlier_submission(character, idempotency_key)
    ):
        return None
    draft.story = both_texts(story_shown, story, draft.story)
    save_draft(draft)
    return draft.story


def both_texts(shown: str, typed: str, stored: str) -> str:
    """Combine a typed text with one from another device. Keep both, unless one extends the other."""
    # If the player typed on while both were being saved, `stored` is `shown` plus the other text.
    other = stored.removeprefix(f"{shown}\n\n")
    if stored == shown or typed.startswith(other):
        return typed
    return other if other.startswith(f"{typed}\n\n") or not typed.strip() else f"{typed}\n\n{other}"


@transaction.atomic
def replace_picks(
    *,
    character: Character,
    author: User,
    steps: Sequence[AnyStep],
    about: Proposal | None = None,
    seen_change: int | None = None,
) -> None:
    """Replace the picks and keep the story. The rules check them when the draft is shown or submitted.

    With `seen_change`, as for `pick`, the author can't clear another player's new picks.
    """
    character = lock_to_change(character, author).character
    require_player_steps(character, steps)
    draft = draft_of(character, author, about=about)
    _require_all_picks_seen(draft, author, seen_change)
    set_picks(draft, list(steps[:MAX_PICKS]), author)
    draft.follows, draft.workings = None, {}
    save_draft(draft)


def discard_creation_drafts(character: Character) -> None:
    """Delete the drafts of a character that has just been made, since they were for making it."""
    character.proposals.filter(status=Proposal.Status.DRAFT).delete()
