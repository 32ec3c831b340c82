"""What a [[link]] leads to for one reader: the pages, characters and library rows that have its name."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaigns.campaign.links import link_key
from campaigns.campaign.models import Seat
from campaigns.characters.access import visible_characters
from campaigns.library.loading import libraries_of
from campaigns.library.scopes import library_url
from campaigns.wiki.models import Page, PageQuerySet
from campaigns.wiki.search.excerpts import opening_of
from rules.engine.catalog import item_key

# Whether a link means the thing that has this name and these former names.
IsMeant = Callable[[str, Iterable[str]], bool]


class Target(NamedTuple):
    name: str
    # Such as "Page" or "Talent".
    kind: str
    url: str
    # What tells it from others of its name: whose it is, and how its text begins.
    byline: str
    opening: str
    is_secret: bool = False


def targets_of(seat: Seat, name: str) -> list[Target]:
    """Return what this seat may see that has the name, or else once had it, or else may be brought back."""
    key = link_key(name)

    def has_it(present: str, former: Iterable[str]) -> bool:
        return link_key(present) == key

    def has_or_had_it(present: str, former: Iterable[str]) -> bool:
        return key in map(link_key, [present, *former])

    return (
        _find(seat, has_it)
        or _find(seat, has_or_had_it)
        or list(_pages(Page.objects.restorable_by(seat), has_or_had_it))
    )


def _find(seat: Seat, is_meant: IsMeant) -> list[Target]:
    return [
        *_pages(Page.objects.visible_to(seat), is_meant),
        *_characters(seat, is_meant),
        *_library_rows(seat, is_meant),
    ]


def _pages(pages: PageQuerySet, is_meant: IsMeant) -> Iterator[Target]:
    ids = _ids(pages.values_list("pk", "title", "former_names"), is_meant)
    for page in pages.filter(pk__in=ids).select_related("author").order_by("pk"):
        kind, url = (
            ("Deleted page", page.deleted_url) if page.is_deleted else ("Page", page.get_absolute_url())
        )
        byline = f"begun by {page.author}" if page.author else ""
        yield Target(page.title, kind, url, byline, opening_of(page.text), page.is_secret)


def _characters(seat: Seat, is_meant: IsMeant) -> Iterator[Target]:
    characters = visible_characters(seat)
    for each in characters.select_related("player").filter(
        pk__in=_ids(characters.values_list("pk", "name", "former_names"), is_meant)
    ):
        kind, byline = each.shared_as or "Character", f"played by {each.player}" if each.player else ""
        yield Target(str(each), kind, each.get_absolute_url(), byline, opening_of(each.description))


def _library_rows(seat: Seat, is_meant: IsMeant) -> Iterator[Target]:
    rows, libraries = seat.campaign.library_rows.order_by("pk"), libraries_of(seat.campaign)
    for row in rows.filter(pk__in=_ids(rows.values_list("pk", "name", "former_names"), is_meant)):
        library = libraries.get(row.shared_as)
        if library and (shown := library.find(item_key(row.kind, row.name), with_secrets=seat.is_gm)):
            query = {"search": row.name, "kind": row.kind}
            url = library_url(seat.campaign, row.shared_as, "library", f"row-{row.pk}", **query)
            kind = library.catalog.by_key[row.kind].label
            yield Target(row.name, kind, url, row.shared_as, opening_of(shown.description), shown.is_secret)


def _ids(named: Iterable[tuple[int, str, list[str]]], is_meant: IsMeant) -> list[int]:
    return [pk for pk, name, former_names in named if is_meant(name, former_names)]
