"""The talents, powers and skills that a proposal involves, with what the library says of each."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.approvals.models import Proposal
from campaigns.characters.item_notes import stored_notes
from campaigns.characters.models import Character
from campaigns.library.loading import ruleset_with_library
from campaigns.library.write_ins import descriptions_by_key
from rules.engine.library.findings import Finding
from rules.engine.step import AnyStep


class ProposedItem(NamedTuple):
    finding: Finding
    description: str


def items_added(proposal: Proposal, steps: Sequence[AnyStep], *, for_gm: bool) -> list[ProposedItem]:
    """Return the library rows and write-ins that the steps add. The game's own skills are neither."""
    character, written = proposal.character, descriptions_by_key(proposal.write_ins)
    findings = ruleset_with_library(character.campaign).examine(steps, character.sheet, for_gm=for_gm)
    return [
        ProposedItem(each, (each.row and each.row.description) or written.get(each.item.key, ""))
        for each in findings
        if each.row or each.is_write_in
    ]


def items_on_starting_sheet(character: Character, *, for_gm: bool) -> list[ProposedItem]:
    """Return a starting sheet's library items and write-ins. Only the write-ins get a description."""
    written = {key: note.description for key, note in stored_notes(character).items()}
    findings = ruleset_with_library(character.campaign).examine_starting_sheet(character.sheet, for_gm=for_gm)
    return [
        ProposedItem(each, "" if each.row else written.get(each.item.key, ""))
        for each in findings
        if each.row or each.is_write_in
    ]
