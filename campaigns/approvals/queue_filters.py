"""The queue's filters, for a GM who shares a campaign with others: all, mine or unclaimed."""

from typing import NamedTuple

from django.db.models import Count, Q, TextChoices
from django.http import QueryDict
from django.urls import reverse

from campaigns.approvals.queue import gm_count, needs_another_gm_than, queue_of
from campaigns.common.forms import read_id
from campaigns.players.models import User


class QueueFilter(TextChoices):
    ALL = "all"
    MINE = "mine"
    UNCLAIMED = "unclaimed"

    def condition(self, gm: User) -> Q:
        if self == QueueFilter.MINE:
            return Q(claimant__user=gm)
        return Q(~needs_another_gm_than(gm.pk), claimant=None) if self == QueueFilter.UNCLAIMED else Q()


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


class QueueCounts(NamedTuple):
    by_filter: dict[QueueFilter, int]
    # Whether anything waits in a campaign that has several GMs.
    has_claimable: bool

    @classmethod
    def of(cls, gm: User) -> "QueueCounts":
        """Count the GM's queue under every filter, in one query."""
        counts = (
            queue_of(gm)
            .alias(gm_count=gm_count())
            .aggregate(
                claimable=Count("pk", filter=Q(gm_count__gt=1)),
                **{each.value: Count("pk", filter=each.condition(gm) or None) for each in QueueFilter},
            )
        )
        return cls({each: counts[each.value] for each in QueueFilter}, bool(counts["claimable"]))

    @property
    def to_answer(self) -> int:
        return self.by_filter[QueueFilter.MINE] + self.by_filter[QueueFilter.UNCLAIMED]
