"""Where a library's rows are in use: on sheets, and in proposals that wait."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Prefetch

from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.access import made_characters
from campaigns.characters.models import Character
from campaigns.library.loading import ruleset_with_library
from rules.engine.catalog import ItemKey
from rules.engine.spelling import in_dictionary_order


class AffectedProposal(NamedTuple):
    proposal: Proposal
    # Why the library would refuse the pick that involves the row, or "".
    objection: str


def holders_by_row(seat: Seat, shared_as: str) -> dict[ItemKey, list[Character]]:
    """Return the sheets of one kind that have each thing, among those that this seat may see."""
    catalog, holders = seat.campaign.system_for(shared_as).rules.catalog, defaultdict(list)
    for character in in_dictionary_order(
        made_characters(seat).filter(shared_as=shared_as).defer("start_json")
    ):
        for key in catalog.library_keys_on(character.sheet):
            holders[key].append(character)
    return holders


def proposals_by_row(campaign: Campaign, shared_as: str) -> dict[ItemKey, list[AffectedProposal]]:
    """Return the undecided proposals that would add each thing, or add one that requires it."""
    ruleset = ruleset_with_library(campaign, shared_as)
    undecided = Proposal.objects.filter(
        character__campaign=campaign, character__shared_as=shared_as, status__in=Proposal.UNDECIDED
    )
    affected: dict[ItemKey, dict[int, AffectedProposal]] = defaultdict(dict)
    # A character's proposals share it, and so its sheet is read once.
    characters = Prefetch("character", Character.objects.select_related("player").defer("start_json"))
    for proposal in undecided.prefetch_related(characters):
        proposal.character.campaign = campaign
        for finding in proposal.findings(for_gm=True):
            required = ruleset.library.keys_required_by(finding.row) if finding.row else []
            objection = finding.refusal
            for key in (finding.item.key, *required):
                if objection or proposal.pk not in affected[key]:
                    affected[key][proposal.pk] = AffectedProposal(proposal, objection)
    return {key: list(found.values()) for key, found in affected.items()}
