"""The texts that link to a page."""

from collections.abc import Collection
from functools import partial, reduce
from operator import or_
from typing import Any

from django.core import paginator
from django.db.models import QuerySet, Value

from campaigns.campaign.folded_text import folded_link
from campaigns.campaign.links import link_key, linked_names
from campaigns.campaign.models import Seat
from campaigns.characters.access import visible_characters
from campaigns.wiki.models import Page
from campaigns.wiki.search.excerpts import around_link
from campaigns.wiki.search.results import LibraryMatch, page_of_results, ranked_ids
from campaigns.wiki.search.sources import Source, library_rows_for, sources_for


def mentions_of(seat: Seat, page: Page, page_number: str | None) -> paginator.Page[Any]:
    """Return one page of the things whose links lead to this page, among those that the seat may read."""
    keys = {page.title_key, *_former_keys(seat, page)}
    sources = sources_for(seat)
    in_library = [
        LibraryMatch(0, each)
        for each in library_rows_for(seat)
        if "[[" in each.row.description and keys & set(map(link_key, linked_names(each.row.description)))
    ]
    return page_of_results(
        seat,
        sources,
        ranked_ids([(_with_links(source, keys, page), Value(0)) for source in sources]),
        in_library,
        excerpter=partial(around_link, keys=keys),
        number=page_number,
    )


def _former_keys(seat: Seat, page: Page) -> set[str]:
    """Return the keys of the page's former names, but for those that now lead this seat to something else."""
    if not (keys := set(map(link_key, page.former_names))):
        return keys
    titles = Page.objects.visible_to(seat).filter(title_key__in=keys).values_list("title", flat=True)
    names = titles.union(visible_characters(seat).order_by().values_list("name", flat=True))
    return keys - {link_key(name) for name in [*names, *(each.row.name for each in library_rows_for(seat))]}


def _with_links(source: Source, keys: Collection[str], page: Page) -> QuerySet[Any]:
    rows = source.rows.exclude(pk=page.pk) if source.rows.model is Page else source.rows
    return rows.filter(reduce(or_, (source.has_in_texts(folded_link(key)) for key in keys)))
