"""A proposal as the queue and its own page show it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.http import QueryDict

from campaigns.approvals.forms import AdditionForm
from campaigns.approvals.models import Comment, Proposal
from campaigns.approvals.previews import ProposalPreview, ProposedItem, game_sessions_played, preview_proposal
from campaigns.characters.kept_dice import how_rolled
from campaigns.characters.models import Entry
from campaigns.players.models import User

COMMENTS_IN_QUEUE = 3
MAX_ADDITIONS = 20
# Ordered by id alone, PostgreSQL might walk through every proposal's comments.
COMMENTS = (
    Comment.objects.select_related("author")
    .only("proposal", "action", "text", "created_at", "author__username", "author__first_name")
    .order_by("proposal_id", "pk")
)


class ProposalCard:
    """A proposal from `with_details`, for a template. The preview is lazy, since the HTML may be cached."""

    def __init__(
        self,
        proposal: Proposal,
        reader: User,
        *,
        for_gm: bool,
        comments: Sequence[Comment],
        has_other_gms: bool,
        needs_another_gm: bool,
        typed: QueryDict | None = None,
    ) -> None:
        """`typed` is the POST that was just sent, whose input the card must show again."""
        self.reader, self.for_gm, self.typed = reader, for_gm, typed
        # Whether the reader is a GM who can't decide it, because they play its character.
        self.needs_another_gm = needs_another_gm
        self.proposal, self.comments = proposal, comments
        self.can_be_claimed = for_gm and has_other_gms and not needs_another_gm

    @property
    def cache_key(self) -> tuple[object, ...]:
        """All that its card in the queue depends on."""
        proposal, character = self.proposal, self.proposal.character
        campaign = character.campaign
        return (
            (proposal.pk, proposal.idempotency_key, proposal.revision, proposal.roll_url, proposal.story),
            (self.can_decide, str(proposal.author), self.author_has_left, game_sessions_played(proposal)),
            [(comment.pk, str(comment.author), comment.text) for comment in self.comments],
            (character.cache_key, character.item_notes, character.texts),
            (campaign.cache_key, campaign.gates, campaign.library_version),
        )

    @property
    def author_has_left(self) -> bool:
        character = self.proposal.character
        return character.player_has_left and self.proposal.author_id == character.player_id

    @cached_property
    def is_readers_own(self) -> bool:
        return self.proposal.belongs_to(self.reader)

    @property
    def has_claim_line(self) -> bool:
        """Whether there is anything to say of which GM decides it."""
        return self.needs_another_gm or self.proposal.claimant is not None or self.can_be_claimed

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
    def latest_comments(self) -> Sequence[Comment]:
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


def comments_on(proposals: Sequence[Proposal]) -> dict[int, list[Comment]]:
    """Return each proposal's thread, by the proposal's id."""
    threads = defaultdict(list)
    for comment in COMMENTS.filter(proposal__in=[each.pk for each in proposals]):
        threads[comment.proposal_id].append(comment)
    return threads
