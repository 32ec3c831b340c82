"""Keeping the sheets at the ends of game sessions right, when a close-out's awards change afterwards."""

from bisect import bisect_right
from contextlib import suppress
from typing import Any

from campaigns.characters.models import Entry, MendedSheet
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
    game_sessions = list(
        campaign.game_sessions.filter(number__gte=min(numbers)).only("campaign", "number", "closed_at")
    )
    made_here = character.entries.filter(imported_metadata__isnull=True).order_by("number")
    times = list(made_here.values_list("created_at", "number"))
    # The character's last entry before each close-out ended, if it had joined by then.
    lasts = {
        each: times[count - 1][1]
        for each in game_sessions
        if (count := bisect_right(times, each.closed_at, key=lambda time: time[0]))
    }
    if not lasts:
        return
    awards = list(made_here.filter(is_close_out=True).values_list("number", "game_session__number"))
    # Where today's rules can't replay the history, or a catch-up doesn't fit, the sheets stay as they were.
    with suppress(Refusal):
        first = min(lasts.values())
        if history is None or history.first_index > first:
            history = replay(character, entries_to_replay({character: [first]})[character.pk])
        sheets = {
            each: history.sheet_after(last, also={own for own, number in awards if number <= each.number})
            for each, last in lasts.items()
        }
        character.mended_sheets.filter(game_session__in=list(sheets)).delete()
        MendedSheet.objects.bulk_create(
            MendedSheet(
                character=character,
                game_session=game_session,
                entry=entry,
                sheet_json=sheet.to_full_json(campaign.ruleset.house),
            )
            for game_session, sheet in sheets.items()
        )
