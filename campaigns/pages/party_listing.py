"""Which sheets the campaign's page shows: all of a small party's, or one page of a large one's."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Value, prefetch_related_objects

from campaigns.approvals.queue import WAITING_FOR_CHARACTER, to_answer_count
from campaigns.campaign.models import Seat
from campaigns.characters.access import LARGE_PARTY, visible_characters
from campaigns.characters.models import Character
from campaigns.characters.roster import Roster, RosterPage
from campaigns.common.queries import count_of
from rules.engine.spelling import in_dictionary_order

NOT_SHOWN = (
    *("start_json", "imported_rules", "former_names", "description", "notes", "gm_notes"),
    *("folded_name", "folded_description", "folded_texts", "folded_notes", "folded_gm_notes"),
)


class PartyListing(NamedTuple):
    # The reader's own come first.
    sheets: list[Character]
    # The ids of those that the reader plays, or of all for a GM.
    managed: set[int]
    # The number of waiting proposals of each of those that has any, by its id.
    waiting: dict[int, int]
    # The number that are the reader's to answer as a GM, for the sheets on every page.
    to_answer: dict[int, int]
    # Whether the reader has a character that isn't retired.
    has_own: bool
    roster: RosterPage | None = None


def party_listing(seat: Seat, query: Mapping[str, Any], *, sheet_count: int) -> PartyListing:
    """Return what a URL's query asks for. `sheet_count` is the campaign's, and saves a small one a query."""
    rows = visible_characters(seat).defer(*NOT_SHOWN)
    if seat.shows_gm_controls:
        rows = rows.select_related("goal")
    counts = {
        "waiting": count_of(WAITING_FOR_CHARACTER),
        "to_answer": to_answer_count(seat) if seat.shows_gm_controls else Value(0),
    }
    roster = Roster(rows, seat.user_id, **counts) if sheet_count > LARGE_PARTY else None
    if roster and roster.is_long:
        page, everyone = roster.page_for(query), roster.lines
        sheets = page.load(rows)
    else:
        page, everyone = None, in_dictionary_order(rows.annotate(**counts))
        sheets = sorted(everyone, key=lambda each: (each.is_shared, each.player_id != seat.user_id))
    has_chosen_players = [each for each in sheets if each.is_shared and not each.is_shared_by_all]
    prefetch_related_objects(has_chosen_players, "shared_players")
    managed = {each.pk for each in sheets if seat.is_gm or each.is_played_by(seat.user_id)}
    return PartyListing(
        sheets,
        managed,
        waiting={each.pk: each.waiting for each in everyone if each.waiting and each.pk in managed},
        to_answer={each.pk: each.to_answer for each in everyone if each.to_answer},
        has_own=any(
            each.player_id == seat.user_id and each.status != Character.Status.RETIRED for each in everyone
        ),
        roster=page,
    )
