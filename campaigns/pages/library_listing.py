"""One page of the Library tab."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import QueryDict

from campaigns.approvals.library_usage import AffectedProposal, holders_by_row, proposals_by_row
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.models import Character
from campaigns.common.widgets.browsing import MAX_SEARCH
from campaigns.library.loading import library_of
from campaigns.library.models import LibraryRow
from campaigns.library.scopes import library_url, sheets_of
from rules.engine.catalog import ItemKey
from rules.engine.library.contents import Library, RequirementsInWords
from rules.engine.library.findings import is_creation_only
from rules.engine.library.rows import RowValues
from rules.engine.words import join_words

PAGE_SIZE = 25
VIEWS = ("library", "import_library", "library_csv", "write_in_policies")


class ListedRow(NamedTuple):
    # None if it was deleted a moment ago.
    pk: int | None
    row: RowValues
    # Its kind, in the plural.
    heading: str
    is_for_creation: bool
    holders: Sequence[Character]
    reading: RequirementsInWords
    # The remaining fields are filled in only for GMs.
    secrets_named: Sequence[str] = ()
    proposals: Sequence[AffectedProposal] = ()


def listing_context(
    seat: Seat, shared_as: str, query: QueryDict, edited: LibraryRow | None
) -> dict[str, object]:
    campaign, library = seat.campaign, library_of(seat.campaign, shared_as)
    kinds = library.catalog.library_kinds
    search, kind = query.get("search", "")[:MAX_SEARCH], query.get("kind", "")
    found = library.search(search, kind if kind in kinds else "", with_secrets=seat.is_gm)
    page = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    house, sheets = campaign.ruleset_for(shared_as).house, sheets_of(campaign)
    proposals = proposals_by_row(campaign, shared_as) if seat.is_gm and (found or edited) else {}
    return seat.context() | {
        "shared_as": shared_as,
        "sheets": [(each, library_url(campaign, each)) for each in sheets] if sheets[1:] else [],
        "urls": {view: library_url(campaign, shared_as, view) for view in VIEWS},
        "page": page,
        "rows": _listed_rows(seat, shared_as, library, list(page), proposals),
        "edited": edited,
        "affected": proposals.get(edited.as_row().key, ()) if edited else (),
        "is_edited_in_list": edited is not None and edited.as_row() in page.object_list,
        "kinds": kinds.values(),
        "kinds_in_words": join_words(each.plural for each in kinds.values()),
        "search": search,
        "kind": kind,
        "has_rows": any(library.has_rows(key, with_secrets=seat.is_gm) for key in kinds),
        "creation_only": [name for each in kinds.values() for name in each.creation_only(house)],
        "policies": [(each, library.write_in_policy(key)) for key, each in kinds.items()],
    }


def url_of_row(campaign: Campaign, shared_as: str, row: RowValues, pk: int) -> str:
    """Return the URL of a row that a GM has just saved."""
    campaign.refresh_from_db(fields=["library_version"])
    keys = [each.key for each in library_of(campaign, shared_as).rows(with_secrets=True)]
    page = keys.index(row.key) // PAGE_SIZE + 1 if row.key in keys else 1
    return library_url(campaign, shared_as, "library", f"row-{pk}", page=page, saved=pk)


def _listed_rows(
    seat: Seat,
    shared_as: str,
    library: Library,
    rows: Sequence[RowValues],
    proposals: Mapping[ItemKey, list[AffectedProposal]],
) -> list[ListedRow]:
    if not rows:
        return []
    campaign, holders = seat.campaign, holders_by_row(seat, shared_as)
    stored = campaign.library_rows.filter(shared_as=shared_as, name__in=[row.name for row in rows])
    ids = {(kind, name): pk for pk, kind, name in stored.values_list("pk", "kind", "name")}
    house, listed = campaign.ruleset_for(shared_as).house, []
    for row in rows:
        kind = library.catalog.by_key[row.kind]
        entry = ListedRow(
            pk=ids.get((row.kind, row.name)),
            row=library.as_shown(row, with_secrets=seat.is_gm),
            heading=kind.plural,
            is_for_creation=is_creation_only(kind, row.name, row, house),
            holders=holders.get(row.key, ()),
            reading=library.reading(row, with_secrets=seat.is_gm),
        )
        if seat.is_gm:
            entry = entry._replace(
                secrets_named=() if row.is_secret else library.secrets_named_in(row.description),
                proposals=proposals.get(row.key, ()),
            )
        listed.append(entry)
    return listed
