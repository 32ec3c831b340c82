"""What a [[link]] leads to for one reader: the pages, characters and library rows that have its name."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaigns.campaign.models import Seat
from campaigns.characters.access import visible_characters
from campaigns.library.loading import libraries_of
from campaigns.pages.library_listing import place_of_row
from campaigns.wiki.models import Page
from rules.engine.catalog import item_key
from rules.engine.spelling import match_key

# Whether a link means the thing that has this name and these former names.
IsMeant = Callable[[str, Iterable[str]], bool]


class Target(NamedTuple):
    name: str
    # Such as "Page" or "Talent".
    kind: str
    url: str
    is_secret: bool = False


def targets_of(seat: Seat, name: str) -> list[Target]:
    """Return what this seat may see that has the name or, if nothing has, that once had it."""
    key = match_key(name)
    return _find(seat, lambda present, _: match_key(present) == key) or _find(
        seat, lambda _, former: key in map(match_key, former)
    )


def _find(seat: Seat, is_meant: IsMeant) -> list[Target]:
    return [*_pages(seat, is_meant), *_characters(seat, is_meant), *_library_rows(seat, is_meant)]


def _pages(seat: Seat, is_meant: IsMeant) -> Iterator[Target]:
    pages = Page.objects.visible_to(seat).order_by("pk")
    for page in pages.filter(pk__in=_ids(pages.values_list("pk", "title", "former_names"), is_meant)):
        yield Target(page.title, "Page", page.get_absolute_url(), page.is_secret)


def _characters(seat: Seat, is_meant: IsMeant) -> Iterator[Target]:
    characters = visible_characters(seat)
    for each in characters.filter(
        pk__in=_ids(characters.values_list("pk", "name", "former_names"), is_meant)
    ):
        yield Target(str(each), each.shared_as or "Character", each.get_absolute_url())


def _library_rows(seat: Seat, is_meant: IsMeant) -> Iterator[Target]:
    rows, libraries = seat.campaign.library_rows.order_by("pk"), libraries_of(seat.campaign)
    for row in rows.filter(pk__in=_ids(rows.values_list("pk", "name", "former_names"), is_meant)):
        library = libraries.get(row.shared_as)
        if library and (shown := library.find(item_key(row.kind, row.name), with_secrets=seat.is_gm)):
            url = place_of_row(seat.campaign, row.shared_as, shown, row.pk, with_secrets=seat.is_gm)
            yield Target(row.name, library.catalog.by_key[row.kind].label, url, shown.is_secret)


def _ids(named: Iterable[tuple[int, str, list[str]]], is_meant: IsMeant) -> list[int]:
    return [pk for pk, name, former_names in named if is_meant(name, former_names)]
