"""What happened in a campaign, as far as one seat may see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice

from django.db.models import F, Q, QuerySet

from campaigns.campaign.models import GameSession, HouseRulesVersion, Seat
from campaigns.characters.models import Entry
from campaigns.speed.prepared import Prepared

LENGTH = 10
# Enough entries to fill the feed when most are awards to a whole party.
ENTRIES_READ = 48


@dataclass(frozen=True)
class Happening:
    """An entry, or the same one for several characters; or a game session; or a change of house rules."""

    at: datetime
    entries: Sequence[Entry] = ()
    game_session: GameSession | None = None
    house_rules: HouseRulesVersion | None = None

    @property
    def names(self) -> list[str]:
        return sorted(entry.character_name for entry in self.entries)  # type: ignore[attr-defined]


def feed(seat: Seat) -> list[Happening]:
    """The latest, newest first."""
    game_sessions = _latest_game_sessions(seat.campaign_id)
    versions = _latest_house_rules(seat.campaign_id)
    entries = _latest_entries(seat.campaign_id, seat.user_id, is_gm=seat.is_gm)
    happenings = [
        *islice(_grouped(entries), LENGTH),
        *(Happening(each.closed_at, game_session=each) for each in game_sessions),
        *(Happening(each.created_at, house_rules=each) for each in versions),
    ]
    return sorted(happenings, key=lambda happening: happening.at, reverse=True)[:LENGTH]


def following(seat: Seat, game_sessions: Sequence[GameSession]) -> dict[int, list[Happening]]:
    """Each game session's awards and the changes that came after them, oldest first, by its id."""
    entries = defaultdict(list)
    seen = _entries(seat.campaign_id, seat.user_id, is_gm=seat.is_gm)
    for entry in seen.filter(game_session__in=game_sessions).order_by("pk"):
        entries[entry.game_session_id].append(entry)
    return {each.pk: list(_grouped(entries[each.pk])) for each in game_sessions}


@Prepared
def _latest_game_sessions(campaign_id: int) -> QuerySet[GameSession]:
    game_sessions = GameSession.objects.filter(campaign=campaign_id).order_by("-number")
    return game_sessions.only("campaign", "number", "title", "closed_at")[:LENGTH]


@Prepared
def _latest_house_rules(campaign_id: int) -> QuerySet[HouseRulesVersion]:
    versions = HouseRulesVersion.objects.filter(campaign=campaign_id, number__gt=1).order_by("-number")
    return versions.defer("values")[:LENGTH]


@Prepared
def _latest_entries(campaign_id: int, user_id: int, *, is_gm: bool) -> QuerySet[Entry]:
    # By id alone, PostgreSQL might walk back through every campaign's entries.
    return _entries(campaign_id, user_id, is_gm=is_gm).order_by("-created_at", "-pk")[:ENTRIES_READ]


def _entries(campaign_id: int, user_id: int, *, is_gm: bool) -> QuerySet[Entry]:
    # An imported history happened elsewhere.
    here = Entry.objects.filter(campaign=campaign_id, hearsay__isnull=True)
    entries = here.filter(is_quiet=False)
    if not is_gm:
        entries = entries.filter(Q(character__is_private=False) | Q(character__player=user_id))
    shown = ("number", "telling", "story", "key", "is_reveal", "undone_by", "game_session", "created_at")
    return entries.only(*shown, "character").annotate(character_name=F("character__name"))


def _grouped(entries: Iterable[Entry]) -> Iterator[Happening]:
    alike = groupby(
        entries, key=lambda entry: (entry.key, entry.telling["lines"], entry.undone_by_id is None)
    )
    groups = (list(group) for _, group in alike)
    return (Happening(group[0].created_at, group) for group in groups)
