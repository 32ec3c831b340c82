"""Searching a long list of characters and taking one page of it, so that only that page's sheets are read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from campaigns.characters.access import LARGE_PARTY
from campaigns.characters.models import Character, CharacterQuerySet, is_played_by
from campaigns.common.forms import read_id
from rules.engine.names import MAX_NAME
from rules.engine.spelling import dictionary_order, match_key, search_by_words, whole_names_first

FIELDS = "pk", "name", "status", "shared_as", "player_id", "player__username", "player__first_name", "is_own"


@dataclass(frozen=True)
class RosterPage:
    """What characters/roster_search.html and the pager show. Its `page` holds ids."""

    search: str
    page: Page[int]

    def load(self, characters: CharacterQuerySet) -> list[Character]:
        """Return the page's characters, in its order."""
        found = characters.in_bulk(self.page.object_list)
        return [found[pk] for pk in self.page if pk in found]


class Roster:
    """The characters' names and players: the reader's own first, and the retired last.

    Each of its `lines` is a named tuple of `FIELDS`, and of any `annotations`.
    """

    def __init__(self, characters: CharacterQuerySet, reader_id: int, **annotations: Any) -> None:
        rows = characters.annotate(is_own=is_played_by(reader_id), **annotations)
        self.lines: list[Any] = sorted(rows.values_list(*FIELDS, *annotations, named=True), key=_order)

    @property
    def is_long(self) -> bool:
        """Whether it needs pages: it has too many characters in play, or too many other sheets."""
        in_play = sum(each.status == Character.Status.ACTIVE and not each.shared_as for each in self.lines)
        return max(in_play, len(self.lines) - in_play) > LARGE_PARTY

    def page_for(self, query: Mapping[str, Any]) -> RosterPage:
        """Return the page for a URL's `search` and `page`. With no `page`, it is the one with `character`."""
        search = query.get("search", "").strip()[:MAX_NAME]
        found = search_by_words(self.lines, search, lambda each: each.name, _player_keys)
        best_first = whole_names_first(found, search, lambda each: [each.name, *_player_names(each)])
        ids = [each.pk for each in best_first]
        wanted = read_id(query.get("character"))
        number = query.get("page") or (ids.index(wanted) // LARGE_PARTY + 1 if wanted in ids else 1)
        return RosterPage(search, Paginator(ids, LARGE_PARTY).get_page(number))


def one_page_of(characters: CharacterQuerySet, reader_id: int, query: Mapping[str, Any]) -> RosterPage | None:
    """Return the page of these characters that a URL asks for, or None if they are few enough to show all."""
    roster = Roster(characters, reader_id)
    return roster.page_for(query) if roster.is_long else None


def _order(line: Any) -> tuple[object, ...]:
    return (
        line.status == Character.Status.RETIRED,
        not line.is_own,
        line.status == Character.Status.BEING_MADE,
        bool(line.shared_as),
        dictionary_order(line.name),
    )


def _player_names(line: Any) -> list[str]:
    return [name for name in (line.player__username, line.player__first_name) if name]


def _player_keys(line: Any) -> str:
    return " ".join(map(match_key, _player_names(line)))
