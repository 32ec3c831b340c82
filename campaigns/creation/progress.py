"""How far a character that is being made has got."""

from collections.abc import Sequence
from functools import cached_property

from django.urls import reverse

from campaigns.approvals.drafts import draft_of, in_order
from campaigns.approvals.models import Proposal
from campaigns.approvals.pick_changes import latest_pick_change
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import CharacterAccess, lock_to_change
from campaigns.characters.kept_dice import why_not_kept_dice
from campaigns.characters.models import Character
from campaigns.common.fingerprints import fingerprint
from campaigns.common.stale_forms import Stale
from campaigns.players.models import User
from rules.engine.creation import FINISH, StageProgress
from rules.engine.draft import AnyDraft
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

# The last page. No stage can have its key, which isn't a slug.
REVIEW = StageProgress(key=":review", title="Review")


class Creation:
    """A character that is being made, as one person sees it. Make a new one after any change.

    It is made either by steps in that person's draft, or by typing its starting sheet, with an empty draft.
    """

    def __init__(self, access: CharacterAccess) -> None:
        self.access, self.character, self.author = access, access.character, access.seat.user
        self.system = self.character.system
        self.is_by_steps = self.character.is_being_made_by_steps
        self.seen_change = latest_pick_change(self.character)
        self.proposals = open_proposals(self.character)
        # The proposal that this character was sent as. The draft is then a change to it, or a counter-offer.
        self.about = next((each for each in self.proposals if each.is_undecided), None)
        self.saved = draft_of(self.character, self.author, self.proposals, about=self.about)

    def reloaded(self) -> "Creation":
        self.character.reload()
        self.character.campaign = self.access.seat.campaign
        return Creation(self.access)

    @property
    def is_counter_offer(self) -> bool:
        return self.about is not None and not self.about.belongs_to(self.author)

    @property
    def can_edit(self) -> bool:
        """Whether this person is making it. A GM changes a player's only by a counter-offer, once sent."""
        is_theirs = self.character.player_id in (None, self.author.pk) or self.character.player_has_left
        return (is_theirs or self.about is not None) and not self.character.campaign.is_archived

    def try_steps(self, steps: Sequence[AnyStep]) -> AnyDraft:
        return try_steps(self.access, steps, self.proposals, about=self.about)

    @cached_property
    def draft(self) -> AnyDraft:
        """The picks so far. Its `sheet` is the character so far, however that is made."""
        steps = [step for step in self.saved.steps if not why_not_kept_dice(self.character, step)]
        return self.try_steps(in_order(self.character, steps))

    @cached_property
    def stages(self) -> Sequence[StageProgress]:
        return self.system.presentation.creation_stages(self.draft)

    @property
    def pages(self) -> list[StageProgress]:
        return [*self.stages, REVIEW]

    def page(self, key: str) -> StageProgress | None:
        return next((each for each in self.pages if each.key == key), None)

    @property
    def page_to_resume(self) -> StageProgress:
        """The page that its player was last on, or else the first that isn't done."""
        if self.about or not self.can_edit:
            return REVIEW
        unfinished = (each for each in self.pages if not each.is_done)
        return self.page(self.character.creation_stage) or next(unfinished)

    def url_of(self, page: StageProgress) -> str:
        if page is REVIEW:
            return reverse("creation_review", args=[self.character.pk])
        return reverse("creation_stage", args=[self.character.pk, page.key])

    @cached_property
    def left_out(self) -> list[tuple[str, str]]:
        """Each pick that no longer holds, with the reason. Finishing leaves these out."""
        return [
            (pick.step.describe_with_rules(self.draft.house), str(pick.refusal))
            for pick in self.draft.picks
            if pick.refusal
        ]

    @cached_property
    def finished(self) -> AnyDraft:
        """The draft as finishing would send it: the picks that hold, and then `finish`."""
        if not self.is_by_steps:
            return self.draft
        return self.draft.with_steps([*self.draft.allowed_steps, self.system.read_step({"step": FINISH})])

    @cached_property
    def obstacle(self) -> str:
        """Why it can't be finished yet, or ""."""
        if missing := [line for stage in self.stages for line in stage.missing]:
            return missing[0]
        return str(self.finished.refusal or "") if self.is_by_steps else ""

    @property
    def warning(self) -> str:
        """The first thing that deserves a second look but doesn't prevent finishing, or ""."""
        return next((line for stage in self.stages for line in stage.warnings), "")

    @property
    def will_wait(self) -> bool:
        """Whether finishing sends it to the GM."""
        return self.finished.gated

    @property
    def gated_lines(self) -> list[str]:
        return self.saved.describe(pick.step for pick in self.finished.picks if pick.gated)

    @property
    def is_as_sent(self) -> bool:
        """Whether it has been sent, and this person has changed nothing since."""
        return self.about is not None and self.finished.steps == (self.about.counter or self.about.steps)

    @property
    def rejected(self) -> Proposal | None:
        return self.saved.follows_rejected

    @property
    def version(self) -> str:
        """A digest of all that finishing would record, so that nobody finishes what they haven't seen."""
        character, revision = self.character, self.about and self.about.revision
        shown = [
            character.version,
            character.sheet_json,
            [step.to_json() for step in self.draft.steps],
            revision,
            self.will_wait,
        ]
        return fingerprint(shown)


def lock_creation(character: Character, author: User) -> Creation:
    """Lock the character, and refuse unless it is still being made and this person is making it."""
    access = lock_to_change(character, author)
    character = access.character
    if not character.is_being_made:
        raise Stale(f"{character} has been made already.")
    if not (creation := Creation(access)).can_edit:
        raise Refusal(f"Only {character.player} can make {character}.")
    return creation
