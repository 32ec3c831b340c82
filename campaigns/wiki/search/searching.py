"""Searching a campaign's pages, characters, journal and library at once."""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from operator import or_
from typing import Any

from django.core.paginator import Page
from django.db.models import Case, Expression, Q, QuerySet, Value, When
from django.db.models.functions import Length

from campaigns.campaign.folded_text import KEPT_SIGNS, fold, folded_words
from campaigns.campaign.models import Seat
from campaigns.characters.models import Character
from campaigns.common.widgets.browsing import MAX_SEARCH
from campaigns.players.models import User
from campaigns.wiki.search.excerpts import around_words
from campaigns.wiki.search.results import LibraryMatch, page_of_results, ranked_ids
from campaigns.wiki.search.sources import Source, library_rows_for, sources_for
from rules.engine.refusals import Refusal

MAX_WORDS = 12
# A name that has all the words ranks by its length, so that the closest is first. These two follow.
SOME_IN_NAME, NONE_IN_NAME = 100_000, 200_000


def search(seat: Seat, query: str, page_number: str | None) -> Page[Any]:
    """Return a page of the things that have all the query's words, among those that the seat may read."""
    words = _words_of(query)
    sources, players = sources_for(seat), _players_of(seat)
    found = [(_with_words(source, words, players), _rank(source, words)) for source in sources]
    return page_of_results(
        seat,
        sources,
        ranked_ids(found),
        _in_library(seat, query, words),
        excerpter=partial(around_words, words=words),
        number=page_number,
    )


def _words_of(query: str) -> list[str]:
    if len(query) > MAX_SEARCH:
        raise Refusal(f"A search can have {MAX_SEARCH} characters at most.")
    if not (words := folded_words(query)):
        raise Refusal("Type a word or a number. The search ignores punctuation.")
    if len(words) > MAX_WORDS:
        raise Refusal(f"A search can have {MAX_WORDS} words at most. Keep the rarest.")
    return words


def _players_of(seat: Seat) -> dict[int, str]:
    """Return the folded name and username of each character's player, by their id."""
    players = User.objects.filter(pk__in=seat.campaign.characters.values("player"))
    return {pk: fold(names) for pk, *names in players.values_list("pk", "first_name", "username")}


def _with_words(source: Source, words: Sequence[str], players: Mapping[int, str]) -> QuerySet[Any]:
    def has(word: str) -> Q:
        in_fields = source.has_in_name(word) | source.has_in_texts(word)
        if source.rows.model is not Character:
            return in_fields
        return in_fields | Q(player__in=[pk for pk, names in players.items() if word in names])

    return source.rows.filter(*map(has, words))


def _rank(source: Source, words: Sequence[str]) -> Expression:
    if source.name is None:
        return Value(NONE_IN_NAME)
    in_name = [source.has_in_name(word) for word in words]
    return Case(
        When(Q(*in_name), then=Length(f"folded_{source.name}")),
        When(reduce(or_, in_name), then=SOME_IN_NAME),
        default=NONE_IN_NAME,
    )


def _in_library(seat: Seat, query: str, words: Sequence[str]) -> list[LibraryMatch]:
    """Return what the libraries' own search finds. It ignores % and _, so those are checked here."""
    with_signs = [word for word in words if set(word) & set(KEPT_SIGNS)]
    return [
        LibraryMatch(_rank_of_name(each.row.name, words), each)
        for each in library_rows_for(seat, query)
        if all(word in fold([each.row.name, each.row.description]) for word in with_signs)
    ]


def _rank_of_name(name: str, words: Sequence[str]) -> int:
    """Return the rank that `_rank` gives a stored row of this name."""
    folded = " ".join(folded_words(name))
    in_name = [word in folded for word in words]
    return len(folded) if all(in_name) else SOME_IN_NAME if any(in_name) else NONE_IN_NAME
