"""The queue's filters, for a GM who shares a campaign with others: all, mine or unclaimed."""

from typing import NamedTuple

from django.db.models import F, TextChoices
from django.http import QueryDict
from django.urls import reverse

from campaigns.approvals.queue import gm_count, queue_of
from campaigns.characters.another_gm import needing_another_gm
from campaigns.common.forms import read_id
from campaigns.players.models import User


class QueueFilter(TextChoices):
    ALL = "all"
    MINE = "mine"
    UNCLAIMED = "unclaimed"


class QueuePlace(NamedTuple):
    """The filter and the page that a GM is on. The queue's forms post them, to come back there."""

    show: QueueFilter
    page: int

    @classmethod
    def read(cls, data: QueryDict) -> "QueuePlace":
        show = data.get("show")
        return cls(
            QueueFilter(show) if show in QueueFilter.values else QueueFilter.ALL,
            read_id(data.get("page")) or 1,
        )

    @property
    def query(self) -> dict[str, str]:
        """Its parameters, without those that have their usual values."""
        show = {} if self.show == QueueFilter.ALL else {"show": str(self.show)}
        return show | ({"page": str(self.page)} if self.page > 1 else {})

    @property
    def url(self) -> str:
        return reverse("queue", query=self.query)


class SortedQueue:
    """The ids of a GM's waiting proposals under each filter, oldest first."""

    def __init__(self, gm: User) -> None:
        has_setting = F("character__campaign__own_characters_need_another_gm")
        rows = queue_of(gm).annotate(gm_count=gm_count(), has_setting=has_setting)
        waiting = rows.values_list("pk", "character", "claimant__user", "gm_count", "has_setting", named=True)
        self.has_claimable = any(each.gm_count > 1 for each in waiting)
        # The characters whose proposals need another GM.
        self.own_ids: set[int] = set()
        if any(each.has_setting for each in waiting):
            self.own_ids = set(needing_another_gm(gm.pk).values_list("pk", flat=True))
        decidable = [each for each in waiting if each.character not in self.own_ids]
        self.ids = {
            QueueFilter.ALL: [each.pk for each in waiting],
            QueueFilter.MINE: [each.pk for each in decidable if each.claimant__user == gm.pk],
            QueueFilter.UNCLAIMED: [each.pk for each in decidable if each.claimant__user is None],
        }

    @property
    def to_answer_count(self) -> int:
        return len(self.ids[QueueFilter.MINE]) + len(self.ids[QueueFilter.UNCLAIMED])
