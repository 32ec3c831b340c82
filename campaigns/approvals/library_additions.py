"""Adding a proposal's write-ins to the library as it is approved."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.approvals.models import Proposal
from campaigns.library.loading import library_of, ruleset_with_library
from campaigns.library.operations import add_row
from campaigns.players.models import User
from rules.engine.library.rows import read_row
from rules.engine.renaming import rename_in_step


class Addition(NamedTuple):
    kind: str
    typed_name: str
    # The GM's wording.
    name: str
    description: str


def add_to_library(proposal: Proposal, gm: User, additions: Sequence[Addition]) -> list[str]:
    """Add the rows, put their names in the proposal's steps, and return a sentence about each.

    A name that the library has by now keeps its row as it is.
    """
    campaign = proposal.character.campaign
    findings = ruleset_with_library(campaign).examine(proposal.steps, proposal.character.sheet, for_gm=True)
    items = {(each.item.kind, each.item.name): each.item for each in findings}
    sentences = []
    for addition in additions:
        if (item := items.get((addition.kind, addition.typed_name))) is None:
            continue
        cells = addition._asdict() | {"points": str(item.points or ""), "under": item.under}
        row = read_row(cells, campaign.system.rules.catalog)
        if known := library_of(campaign).find(row.key, with_secrets=True):
            row = known
            sentences.append(f"{item.name} is {row.name} from the library.")
        else:
            add_row(campaign=campaign, gm=gm, row=row)
            campaign.refresh_from_db(fields=["library_version"])
            sentences.append(
                f"{item.name} is in the library now{'' if row.name == item.name else f', as {row.name}'}."
            )
        proposal.set_steps([rename_in_step(step, item.kind, item.name, row.name) for step in proposal.steps])
    return sentences
