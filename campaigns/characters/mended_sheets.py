"""Keeping the sheets at the ends of game sessions right, when a close-out's awards change afterwards."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from campaigns.campaign.models import GameSession
from campaigns.characters.models import Character, Entry, MendedSheet
from campaigns.characters.undoing import entries_to_replay, replay
from rules.engine.history import History
from rules.engine.refusals import Refusal


def follow_changed_awards(entry: Entry, history: History[Any, Any] | None) -> None:
    """If this new entry undoes, mends or catches up on a close-out, store the sheets from that one on.

    They are worked out now, under the campaign's lock, so that showing one needs no replay. `history` is any
    replay that ends with the entry, and is used if it begins early enough.
    """
    character, campaign = entry.character, entry.campaign
    changed = character.entries.filter(number__in=[entry.number, *entry.undo], is_close_out=True)
    numbers = list(changed.values_list("game_session__number", flat=True))
    if not numbers:
        return
    lasts = _last_entries(character, campaign.game_sessions.filter(number__gte=min(numbers)))
    if not lasts:
        return
    first = min(lasts.values())
    # Where today's rules can't replay the history, or a catch-up doesn't fit, the sheets stay as they were.
    with suppress(Refusal):
        if history is None or history.first_index > first:
            history = replay(character, entries_to_replay({character: [first]})[character.pk])
        sheets = list(_mended_sheets(entry, history, lasts))
        character.mended_sheets.filter(game_session__in=list(lasts)).delete()
        MendedSheet.objects.bulk_create(sheets)


def _last_entries(character: Character, game_sessions: QuerySet[GameSession]) -> dict[GameSession, int]:
    """Return the number of its last entry before each close-out ended, where it had joined by then."""
    made_here = character.entries.filter(imported_metadata__isnull=True).order_by("number")
    times = list(made_here.values_list("created_at", "number"))
    return {
        each: times[count - 1][1]
        for each in game_sessions.only("campaign", "number", "closed_at")
        if (count := bisect_right(times, each.closed_at, key=itemgetter(0)))
    }


def _mended_sheets(
    entry: Entry, history: History[Any, Any], lasts: Mapping[GameSession, int]
) -> Iterator[MendedSheet]:
    character, campaign = entry.character, entry.campaign
    later = character.entries.filter(number__gte=min(lasts.values()))
    version_ids = dict(later.values_list("number", "house_rules"))
    versions = campaign.house_rules_versions.in_bulk(set(version_ids.values()))
    awards = list(later.filter(is_close_out=True).values_list("number", "game_session__number", "undo"))
    for game_session, last in lasts.items():
        own = {number: undo for number, of, undo in awards if of <= game_session.number}
        # The rules of that time or, since a mend has the rules of what it replaced, of the latest catch-up.
        version = versions[version_ids[max([last, *(number for number, undo in own.items() if not undo)])]]
        house = campaign.system.read_house_rules(version.values)
        yield MendedSheet(
            character=character,
            game_session=game_session,
            entry=entry,
            sheet_json=history.sheet_after(last, also=own).to_full_json(house),
            house_rules=version,
        )
