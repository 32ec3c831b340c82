"""A proposal as the queue and its own page show it."""

from functools import cached_property

from django.http import QueryDict

from campaigns.approvals.forms import AdditionForm
from campaigns.approvals.models import Comment, Proposal
from campaigns.approvals.previews import ProposalPreview, ProposedItem, game_sessions_played, preview_proposal
from campaigns.characters.kept_dice import how_rolled
from campaigns.characters.models import Entry
from campaigns.common.fingerprints import fingerprint
from campaigns.players.models import User

COMMENTS_IN_QUEUE = 3
MAX_ADDITIONS = 20


class ProposalCard:
    """A proposal from `with_details`, for a template. The preview is lazy, since the HTML may be cached."""

    def __init__(
        self,
        proposal: Proposal,
        reader: User,
        *,
        for_gm: bool,
        needs_another_gm: bool = False,
        typed: QueryDict | None = None,
    ) -> None:
        """`typed` is the POST that was just sent, whose input the card must show again."""
        self.reader, self.for_gm, self.typed = reader, for_gm, typed
        # Whether the reader is a GM who can't decide it, because they play its character.
        self.needs_another_gm = needs_another_gm
        self.proposal, character = proposal, proposal.character
        version = proposal.pk, proposal.idempotency_key.hex, proposal.revision, proposal.roll_url
        self.comments = list(proposal.comments.all())
        thread = [(comment.pk, str(comment.author), comment.text) for comment in self.comments]
        self.author_has_left = character.player_has_left and proposal.author_id == character.player_id
        author = str(proposal.author), self.author_has_left
        details = [version, author, game_sessions_played(proposal), thread, character.campaign.gates]
        details += [character.campaign.library_version, character.item_notes, character.texts, proposal.story]
        self.cache_key = fingerprint([*details, character.cache_key, character.campaign.cache_key])

    @cached_property
    def is_readers_own(self) -> bool:
        return self.proposal.belongs_to(self.reader)

    @property
    def can_be_claimed(self) -> bool:
        return self.for_gm and not self.needs_another_gm and vars(self.proposal)["gm_count"] > 1

    @property
    def is_claimed_by_reader(self) -> bool:
        return self.proposal.claimant is not None and self.proposal.claimant.user_id == self.reader.pk

    @property
    def can_decide(self) -> bool:
        is_for_another = self.needs_another_gm or self.proposal.is_claimed_by_other_than(self.reader)
        return self.for_gm and self.proposal.is_undecided and not is_for_another

    @property
    def state_in_words(self) -> str:
        """Such as "Approved" or "Waiting, claimed by gail", for a screen reader to announce."""
        status, claimant = self.proposal.get_status_display(), self.proposal.claimant
        return f"{status}, claimed by {claimant.user}" if claimant else status

    @property
    def latest_comments(self) -> list[Comment]:
        return self.comments[-COMMENTS_IN_QUEUE:]

    @cached_property
    def dice(self) -> str:
        """How the dice in its steps were rolled, in words, or "" if it has none."""
        source = how_rolled(self.proposal.character, self.proposal.steps)
        return str(Entry.Dice(source).label) if source else ""

    @cached_property
    def preview(self) -> ProposalPreview:
        return preview_proposal(self.proposal, for_gm=self.for_gm)

    @cached_property
    def additions(self) -> list[dict[str, str]]:
        """The initial values of an AdditionForm for each write-in. Empty unless this reader can approve."""
        if not self.can_decide or self.preview.refusal or self.preview.counter:
            return []
        items = self.preview.starting_items if self.proposal.has_typed_sheet else self.preview.items
        write_ins = [each for each in items if each.finding.is_write_in][:MAX_ADDITIONS]
        return [self._addition(index, each) for index, each in enumerate(write_ins)]

    def _addition(self, index: int, proposed: ProposedItem) -> dict[str, str]:
        item, prefix = proposed.finding.item, AdditionForm.prefix_for(index)
        values = {"add": "on", "name": item.name, "description": proposed.description}
        if self.typed and self.typed.get(f"{prefix}-typed_name") == item.name:
            values = {name: self.typed.get(f"{prefix}-{name}", "") for name in values}
        return values | {"prefix": prefix, "kind": item.kind, "typed_name": item.name}
