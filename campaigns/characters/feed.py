"""A campaign's feed: its latest entries, with an award to several characters told once."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.campaign.models import Seat
from campaigns.characters.models import Entry

LENGTH = 12
# Enough entries to fill the feed when most are awards to a whole party.
ENTRIES_READ = 48


@dataclass(frozen=True)
class Happening:
    entries: list[Entry]

    @property
    def entry(self) -> Entry:
        return self.entries[0]

    @property
    def names(self) -> list[str]:
        return sorted(entry.character.name for entry in self.entries)


def feed(seat: Seat) -> list[Happening]:
    entries = (
        Entry.objects.filter(campaign=seat.campaign_id, is_quiet=False)
        .select_related("character")
        .only("number", "telling", "story", "key", "is_reveal", "created_at", "character__name")
        .order_by("-pk")[:ENTRIES_READ]
    )
    alike = groupby(entries, key=lambda entry: (entry.key, entry.telling["lines"]))
    return [Happening(list(group)) for _, group in alike][:LENGTH]
