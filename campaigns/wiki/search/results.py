"""A page of the things that were found, each with its link and an excerpt."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Expression, QuerySet, Value
from django.utils.safestring import SafeString

from campaigns.campaign.folded_text import as_one_text
from campaigns.campaign.models import Seat
from campaigns.library.scopes import library_url
from campaigns.wiki.search.excerpts import opening_of
from campaigns.wiki.search.sources import ListedLibraryRow, Source

RESULTS_A_PAGE = 10

# Returns an excerpt of a text, or None if the text doesn't have what was looked for.
Excerpter = Callable[[str], SafeString | None]


class Result(NamedTuple):
    title: str
    url: str
    kind: str
    excerpt: SafeString
    # What the excerpt's text is called, if only some people may read it.
    private_text: str = ""


class LibraryMatch(NamedTuple):
    rank: int
    found: ListedLibraryRow


def ranked_ids(found: Sequence[tuple[QuerySet[Any], Expression]]) -> list[tuple[int, int, int]]:
    """Return the rank, the source's place and the id of each row that was found, best first, in one query.

    `found` has each source's rows and their rank. Rows of one rank and source are listed from the newest.
    """
    first, *others = (
        rows.order_by().annotate(rank=rank, source=Value(place)).values_list("rank", "source", "id")
        for place, (rows, rank) in enumerate(found)
    )
    return list(first.union(*others, all=True).order_by("rank", "source", "-id"))


def page_of_results(
    seat: Seat,
    sources: Sequence[Source],
    ids: list[tuple[int, int, int]],
    in_library: Sequence[LibraryMatch],
    *,
    excerpter: Excerpter,
    number: str | None,
) -> Page[Any]:
    """Return one page of Results. Only that page's rows are loaded."""
    library_ids = [(match.rank, len(sources), place) for place, match in enumerate(in_library)]
    ranked = sorted([*ids, *library_ids], key=itemgetter(0)) if in_library else ids
    page: Page[Any] = Paginator(ranked, RESULTS_A_PAGE).get_page(number)
    wanted = defaultdict(list)
    for _, place, pk in page:
        wanted[place].append(pk)
    results = {
        (len(sources), pk): _library_result(seat, in_library[pk].found, excerpter)
        for pk in wanted.pop(len(sources), ())
    }
    for place, pks in wanted.items():
        source = sources[place]
        results |= {(place, pk): _result(source, row, excerpter) for pk, row in source.load(pks).items()}
    # A row that was deleted or made secret a moment ago is left out.
    page.object_list = [results[place, pk] for _, place, pk in page if (place, pk) in results]
    return page


def _result(source: Source, row: Any, excerpter: Excerpter) -> Result:
    labels = dict.fromkeys(source.texts, "") | source.private_texts
    texts = [(as_one_text(getattr(row, field)), label) for field, label in labels.items()]
    return Result(str(row), row.get_absolute_url(), source.kind(row), *_best_excerpt(texts, excerpter))


def _library_result(seat: Seat, found: ListedLibraryRow, excerpter: Excerpter) -> Result:
    row = found.row
    url = library_url(seat.campaign, found.shared_as, search=row.name, kind=row.kind)
    kind = f"{found.label} in the library{', secret' if row.is_secret else ''}"
    return Result(row.name, url, kind, *_best_excerpt([(row.description, "")], excerpter))


def _best_excerpt(texts: Sequence[tuple[str, str]], excerpter: Excerpter) -> tuple[SafeString, str]:
    """Return the first excerpt that has what was looked for, or else the start of the first text."""
    for text, label in texts:
        if text and (excerpt := excerpter(text)):
            return excerpt, label
    return opening_of(texts[0][0]), ""
