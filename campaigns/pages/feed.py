"""A campaign's activity feed, limited to what one seat may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby

from django.db.models import Q, QuerySet, TextField, Value

from campaigns.campaign.models import Campaign, GameSession, HouseRulesVersion, Seat
from campaigns.characters.access import LARGE_PARTY
from campaigns.characters.models import Character, Entry, is_played_by, shown_name_fields
from campaigns.common.json_field import OrderedJSONField
from rules.engine.spelling import in_dictionary_order

FEED_LENGTH = 5
# Enough for a few awards to a whole party.
MAX_ENTRIES = 24
MAX_NAMED = 3

# Building these takes longer than running them, so they are built once.
# Imported entries are left out, since they didn't happen in this campaign.
ENTRIES = (
    Entry.objects.filter(imported_metadata__isnull=True, is_quiet=False)
    .select_related("character__player", "undone_by")
    .only(
        *shown_name_fields("character__"),
        *("number", "summary", "milestone", "story", "idempotency_key", "is_reveal", "is_close_out"),
        *("undone_by__steps", "game_session", "created_at"),
    )
)
VERSIONS = HouseRulesVersion.objects.values_list("number", "created_at", "lines", Value(None, TextField()))
GAME_SESSIONS = GameSession.objects.values_list("number", "closed_at", Value([], OrderedJSONField()), "title")


@dataclass(frozen=True)
class FeedItem:
    """An entry (or the same entry for several characters), a game session or a change of house rules."""

    at: datetime
    entries: Sequence[Entry] = ()
    game_session: GameSession | None = None
    house_rules: HouseRulesVersion | None = None

    @cached_property
    def names(self) -> list[str]:
        """The characters' names or, for an award to a whole world, the first few of them."""
        names = in_dictionary_order(str(entry.character) for entry in self.entries)
        return [*names[:MAX_NAMED], "many others"] if len(names) > LARGE_PARTY else names


def latest_feed(seat: Seat) -> list[FeedItem]:
    """Return the most recent items, newest first."""
    # Ordered by id alone, PostgreSQL might walk back through every campaign's entries.
    entries = _visible_entries(seat).order_by("-created_at", "-pk")[:MAX_ENTRIES]
    items = list(_grouped(entries))
    if len(entries) == MAX_ENTRIES and len(items[-1].entries) <= LARGE_PARTY:
        # The oldest may be an award to more characters than were read.
        items.pop()
    items += _latest_of_campaign(seat.campaign)
    return sorted(items, key=lambda item: item.at, reverse=True)[:FEED_LENGTH]


def feed_by_game_session(seat: Seat, game_sessions: Sequence[GameSession]) -> dict[int, list[FeedItem]]:
    """Return each game session's awards and the changes that followed, oldest first, by game session id."""
    entries = defaultdict(list)
    for entry in _visible_entries(seat).filter(game_session__in=game_sessions).order_by("pk"):
        entries[entry.game_session_id].append(entry)
    return {each.pk: list(_grouped(entries[each.pk])) for each in game_sessions}


def _latest_of_campaign(campaign: Campaign) -> Iterator[FeedItem]:
    """Yield the latest game sessions and changes of house rules, which are read in one query."""
    after_session = max(campaign.earlier_game_session_count, campaign.game_session_count - FEED_LENGTH)
    sessions = GAME_SESSIONS.filter(campaign=campaign.pk, number__gt=after_session)
    after_version = max(1, campaign.house_rules_number - FEED_LENGTH)
    versions = VERSIONS.filter(campaign=campaign.pk, number__gt=after_version)
    for number, at, lines, title in versions.union(sessions, all=True):
        if title is None:
            yield FeedItem(at, house_rules=HouseRulesVersion(number=number, lines=lines))
        else:
            yield FeedItem(at, game_session=GameSession(campaign=campaign, number=number, title=title))


def _visible_entries(seat: Seat) -> QuerySet[Entry]:
    entries = ENTRIES.filter(campaign=seat.campaign_id)
    if seat.is_gm:
        return entries
    own = Character.objects.filter(is_played_by(seat.user_id), campaign=seat.campaign_id)
    return entries.filter(Q(character__is_private=False) | Q(character__in=own))


def _grouped(entries: Iterable[Entry]) -> Iterator[FeedItem]:
    def likeness(entry: Entry) -> tuple[object, ...]:
        return entry.idempotency_key, entry.summary["lines"], entry.undone_by_id is None, entry.is_replaced

    groups = (list(group) for _, group in groupby(entries, key=likeness))
    return (FeedItem(group[0].created_at, group) for group in groups)
