"""What a close-out gave each character, read back from the ledger."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import OuterRef, Subquery

from campaigns.advancement.close_out import award_entries
from campaigns.advancement.waiting_awards import waiting_awards
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import GameSession
from campaigns.characters.models import Character, Entry, MendRequest
from rules.engine.model import Json
from rules.engine.renames import steps_after
from rules.engine.step import AnySheet, AnyStep


@dataclass(frozen=True)
class GivenAwards:
    character: Character
    was_present: bool
    had_joined: bool
    was_left_out: bool
    # The answers that the GM last gave for this character alone. None if the game session didn't save them.
    own_answers: Json | None
    # Its entries that gave this game session's awards, oldest first. All but the last are undone.
    entries: Sequence[Entry]
    # Its sheet just before the awards were given, if they ever were.
    sheet_before: Json | None
    # Its awards, if they wait for another GM.
    proposal: Proposal | None

    @property
    def standing_entry(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.undone_by_id is None), None)

    @property
    def mend_request(self) -> MendRequest | None:
        """The request that another GM mend the awards that it has, if there is one."""
        return getattr(self.standing_entry, "mend_request", None)

    @cached_property
    def latest_steps(self) -> list[AnyStep]:
        """The character's latest awards, undone or not, with the names that the game has now."""
        if not self.entries:
            return []
        character, entry = self.character, self.entries[-1]
        steps = character.system.read_steps(entry.steps)
        if entry.house_rules.number == character.campaign.house_rules_number:
            return list(steps)
        renames = character.ruleset.house.renames_since(character.house_rules_in(entry.house_rules))
        return steps_after(renames, steps)

    @property
    def standing_steps(self) -> list[AnyStep]:
        """The awards that it has, or that wait for it."""
        if self.proposal:
            return self.character.system.read_steps(self.proposal.steps_json)
        return self.latest_steps if self.standing_entry else []

    @cached_property
    def sheet(self) -> AnySheet:
        """The sheet just before the awards that aren't undone. If there are none, today's sheet."""
        if self.standing_entry is None or self.sheet_before is None:
            return self.character.sheet
        return self.character.load(self.sheet_before).fitted_to(self.character.ruleset.house)


def given_awards(game_session: GameSession, party: Sequence[Character]) -> dict[Character, GivenAwards]:
    previous = Entry.objects.filter(character=OuterRef("character"), number=OuterRef("number") - 1)
    awards = award_entries(game_session).annotate(sheet_before=Subquery(previous.values("sheet_json")))
    entries, sheets_before = defaultdict(list), {}
    awards = awards.select_related("mend_request").prefetch_related("house_rules").defer("sheet_json")
    for entry in awards.order_by("number"):
        entries[entry.character_id].append(entry)
        # A mend replaces the earlier awards, so it starts from the same sheet as they did.
        if not entry.undo:
            sheets_before[entry.character_id] = entry.sheet_before
    present = set(game_session.characters.values_list("pk", flat=True))
    proposals = {each.character_id: each for each in waiting_awards(game_session)}
    return {
        each: GivenAwards(
            each,
            was_present=each.pk in present,
            had_joined=each.created_at <= game_session.closed_at,
            was_left_out=each.pk in game_session.left_out,
            own_answers=game_session.own_answers.get(str(each.pk)),
            entries=entries[each.pk],
            sheet_before=sheets_before.get(each.pk),
            proposal=proposals.get(each.pk),
        )
        for each in party
    }
