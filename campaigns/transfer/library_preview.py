"""The preview of a library import, from a spreadsheet or from a game file."""

from functools import partial

from campaigns.approvals.library_usage import proposals_by_row
from campaigns.campaign.models import Campaign
from campaigns.library.files import ImportPlan
from rules.engine.library.contents import Library

# The most rows that each part of a preview lists.
MAX_ROWS_SHOWN = 100


def preview_context(campaign: Campaign, shared_as: str | None, plan: ImportPlan) -> dict[str, object]:
    """Return the context for import_library_summary.html and import_library_rows.html.

    `shared_as` is None for a kind of shared sheet that isn't in play yet.
    """
    by_row = proposals_by_row(campaign, shared_as) if plan.rows_to_save and shared_as is not None else {}
    affected = {each.proposal: None for row in plan.rows_to_save for each in by_row.get(row.key, ())}
    after = Library(plan.library.catalog, [*plan.library.rows(with_secrets=True), *plan.rows_to_save])
    reading = partial(after.reading, with_secrets=True)
    changed = [(each, reading(each.after)) for each in plan.changed[:MAX_ROWS_SHOWN]]
    added = [(row, reading(row)) for row in plan.added[:MAX_ROWS_SHOWN]]
    return {"plan": plan, "affected": affected, "changed": changed, "added": added}
