"""What happened in a campaign, as far as one seat may see it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import Q, QuerySet

from campaigns.campaign.models import GameSession, HouseRulesVersion, Seat
from campaigns.characters.models import Entry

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
        return sorted(entry.character.name for entry in self.entries)


def feed(seat: Seat) -> list[Happening]:
    """The latest, newest first."""
    campaign = seat.campaign
    game_sessions = campaign.game_sessions.defer("recap", "gm_notes").order_by("-number")[:LENGTH]
    versions = campaign.house_rules_versions.filter(number__gt=1).order_by("-number")[:LENGTH]
    happenings = [
        *_grouped(_entries(seat).order_by("-pk")[:ENTRIES_READ]),
        *(Happening(each.closed_at, game_session=each) for each in game_sessions),
        *(Happening(each.created_at, house_rules=each) for each in versions),
    ]
    return sorted(happenings, key=lambda happening: happening.at, reverse=True)[:LENGTH]


def following(seat: Seat, game_sessions: Sequence[GameSession]) -> dict[int, list[Happening]]:
    """Each game session's awards and the changes that came after them, oldest first, by its id."""
    entries = defaultdict(list)
    for entry in _entries(seat).filter(game_session__in=game_sessions).order_by("pk"):
        entries[entry.game_session_id].append(entry)
    return {each.pk: _grouped(entries[each.pk]) for each in game_sessions}


def _entries(seat: Seat) -> QuerySet[Entry]:
    # An imported history happened elsewhere.
    here = Entry.objects.filter(campaign=seat.campaign_id, hearsay__isnull=True)
    entries = here.filter(is_quiet=False).select_related("character")
    if not seat.is_gm:
        entries = entries.filter(Q(character__is_private=False) | Q(character__player=seat.user_id))
    shown = ("number", "telling", "story", "key", "is_reveal", "undone_by", "game_session", "created_at")
    return entries.only(*shown, "character__name")


def _grouped(entries: Iterable[Entry]) -> list[Happening]:
    alike = groupby(
        entries, key=lambda entry: (entry.key, entry.telling["lines"], entry.undone_by_id is None)
    )
    groups = [list(group) for _, group in alike]
    return [Happening(group[0].created_at, group) for group in groups]
