"""The one list of the texts that a reader may read, for the search and for a page's mentions."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaigns.campaign.models import Recollection, Seat
from campaigns.characters.access import visible_characters
from campaigns.characters.models import Character, is_played_by, shown_name_fields
from campaigns.library.loading import libraries_of
from campaigns.schedule.models import PlannedGameSession
from campaigns.wiki.models import Page
from rules.engine.library.rows import RowValues


class Source(NamedTuple):
    """Rows of one kind, and those of their fields that the reader may read. Each has a folded copy."""

    rows: QuerySet[Any]
    # None if the rows have no names of their own.
    name: str | None
    texts: Sequence[str]
    # The fields that only some people may read, each with what a result calls it.
    private_texts: dict[str, str]
    # Returns what a row is, such as "Secret page".
    kind: Callable[[Any], str]
    # The other fields that showing a row takes.
    shown: Sequence[str]

    def has_in_name(self, folded: str) -> Q:
        return Q((f"folded_{self.name}__contains", folded)) if self.name else Q(pk__in=[])

    def has_in_texts(self, folded: str) -> Q:
        fields = [*self.texts, *self.private_texts]
        return reduce(or_, (Q((f"folded_{field}__contains", folded)) for field in fields))

    def load(self, ids: Sequence[int]) -> dict[int, Any]:
        fields = filter(None, [self.name, *self.texts, *self.private_texts, *self.shown])
        return self.rows.only("pk", *fields).order_by().in_bulk(ids)


class ListedLibraryRow(NamedTuple):
    shared_as: str
    # Its kind, such as "Talent".
    label: str
    row: RowValues


def library_rows_for(seat: Seat, query: str = "") -> list[ListedLibraryRow]:
    """Return the library rows that the seat may see or, with a query, those that are found for it."""
    return [
        ListedLibraryRow(shared_as, library.catalog.by_key[row.kind].label, row)
        for shared_as, library in libraries_of(seat.campaign).items()
        for row in library.search(query, with_secrets=seat.is_gm)
    ]


def sources_for(seat: Seat) -> list[Source]:
    """Return all that the seat may read, but for the library, in the order in which it is listed."""
    campaign = seat.campaign
    gm_notes = {"gm_notes": "Private notes"} if seat.is_gm else {}
    recollections = Recollection.objects.filter(game_session__campaign=campaign)
    return [
        Source(
            Page.objects.visible_to(seat),
            name="title",
            texts=["text", "tags"],
            private_texts={"secret_text": "Secret part"} if seat.is_gm else {},
            kind=lambda page: "Secret page" if page.is_secret else "Page",
            shown=["campaign", "key", "is_secret"],
        ),
        *_character_sources(seat, gm_notes),
        Source(
            campaign.game_sessions.all(),
            name="title",
            texts=["recap"],
            private_texts=gm_notes,
            kind=lambda game_session: "Journal",
            shown=["campaign", "number"],
        ),
        Source(
            recollections.select_related("game_session", "author"),
            name=None,
            texts=["text"],
            private_texts={},
            kind=lambda recollection: "Journal",
            shown=[
                *(f"game_session__{field}" for field in ("campaign", "number", "title")),
                *(f"author__{field}" for field in ("username", "first_name")),
            ],
        ),
        Source(
            # One that is closed out has no page of its own any more.
            PlannedGameSession.objects.filter(campaign=campaign, game_session=None),
            name="title",
            texts=["pitch"],
            private_texts=gm_notes,
            kind=lambda planned: "Cancelled game session" if planned.is_cancelled else "Planned game session",
            shown=["campaign", "is_cancelled"],
        ),
    ]


def _character_sources(seat: Seat, gm_notes: dict[str, str]) -> list[Source]:
    """Return the characters whose notes the seat may read and, for a player, the others that they can see."""
    visible = Source(
        visible_characters(seat),
        name="name",
        texts=["description", "texts"],
        private_texts={"notes": "Notes"} | gm_notes,
        kind=_kind_of_character,
        shown=["campaign", "player__first_name", *shown_name_fields()],
    )
    if seat.is_gm:
        return [visible]
    own = is_played_by(seat.user_id)
    return [
        visible._replace(rows=visible.rows.filter(own)),
        visible._replace(rows=visible.rows.exclude(own), private_texts={}),
    ]


def _kind_of_character(character: Character) -> str:
    if character.name_shows_player:
        return "Character"
    return character.shared_as or f"Character, played by {character.players_in_words}"
