"""The queue's search, and its filters for a GM who shares a campaign: all, mine or unclaimed."""

from operator import attrgetter
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import F, OuterRef, TextChoices
from django.http import QueryDict
from django.urls import reverse

from campaigns.approvals.queue import queue_of
from campaigns.campaign.models import Role, Seat
from campaigns.characters.another_gm import needing_another_gm
from campaigns.common.forms import read_id
from campaigns.common.queries import count_of
from campaigns.players.models import User
from rules.engine.names import MAX_NAME
from rules.engine.spelling import match_key, search_by_words

# A shared sheet has no one player, so a proposal is found by whoever sent it too.
PLAYER_NAMES = (
    "character__player__username",
    "character__player__first_name",
    "author__username",
    "author__first_name",
)

GM_COUNT = count_of(Seat.objects.filter(campaign=OuterRef("character__campaign"), role=Role.GM))


class QueueFilter(TextChoices):
    ALL = "all"
    MINE = "mine"
    UNCLAIMED = "unclaimed"


class QueuePlace(NamedTuple):
    """The filter, search and page that a GM is on. The queue's forms post them, to come back there."""

    show: QueueFilter
    search: str
    page: int

    @classmethod
    def read(cls, data: QueryDict) -> "QueuePlace":
        show = data.get("show")
        return cls(
            QueueFilter(show) if show in QueueFilter.values else QueueFilter.ALL,
            data.get("search", "").strip()[:MAX_NAME],
            read_id(data.get("page")) or 1,
        )

    @property
    def query(self) -> dict[str, str]:
        """Its parameters, without those that have their usual values."""
        show = {} if self.show == QueueFilter.ALL else {"show": str(self.show)}
        search = {"search": self.search} if self.search else {}
        return show | search | ({"page": str(self.page)} if self.page > 1 else {})

    @property
    def query_string(self) -> str:
        return f"?{urlencode(self.query)}" if self.query else ""

    @property
    def url(self) -> str:
        return reverse("queue") + self.query_string


class SortedQueue:
    """The ids of a GM's waiting proposals that match a search, under each filter, oldest first."""

    def __init__(self, gm: User, search: str) -> None:
        has_setting = F("character__campaign__own_characters_need_another_gm")
        rows = queue_of(gm).annotate(gm_count=GM_COUNT, has_setting=has_setting)
        searched = ("character__name", "character__namesake_number", *PLAYER_NAMES) if search else ()
        waiting = rows.values_list(
            "pk", "character", "claimant__user", "gm_count", "has_setting", *searched, named=True
        )
        self.count = len(waiting)
        # The proposals in campaigns that have other GMs.
        self.claimable_ids = {each.pk for each in waiting if each.gm_count > 1}
        # The characters whose proposals need another GM.
        self.own_ids: set[int] = set()
        if any(each.has_setting for each in waiting):
            self.own_ids = set(needing_another_gm(gm.pk).values_list("pk", flat=True))
        decidable = [each for each in waiting if each.character not in self.own_ids]
        ids = {
            QueueFilter.ALL: [each.pk for each in waiting],
            QueueFilter.MINE: [each.pk for each in decidable if each.claimant__user == gm.pk],
            QueueFilter.UNCLAIMED: [each.pk for each in decidable if each.claimant__user is None],
        }
        self.to_answer_count = len(ids[QueueFilter.MINE]) + len(ids[QueueFilter.UNCLAIMED])
        found = {each.pk for each in search_by_words(waiting, search, attrgetter("character__name"), _whose)}
        self.ids = {show: [pk for pk in pks if pk in found] for show, pks in ids.items()}


def _whose(row: Any) -> str:
    """Return what a row is found by besides its character's name: its player, and a namesake's number."""
    number = row.character__namesake_number
    names = [*(getattr(row, field) for field in PLAYER_NAMES), str(number) if number > 1 else ""]
    return " ".join(match_key(name) for name in names if name)
