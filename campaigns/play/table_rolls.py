"""Which of a campaign's rolls a page shows while several tables play at once. The full log has them all.

A roll is a table's if its character is at that table. A roll with no character, or with a shared sheet, is
the table's if its author is there. Nothing is stored, so a roll follows a character who joins a table late.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.campaign.models import Seat
from campaigns.characters.access import LARGE_PARTY
from campaigns.characters.models import Character
from campaigns.common.forms import read_id
from campaigns.common.queries import count_of
from campaigns.play.models import Roll
from campaigns.schedule.models import GATHERING, STILL_ON, PlannedGameSession, Reply

# Stands in a URL for whichever table the reader is playing at.
OWN_TABLE = "own"
# A row for each answer to a planned game session, or just one if it has none.
ANSWER_FIELDS = (
    *("pk", "gm", "answers__reply", "answers__seat__user"),
    *("answers__character", "answers__character__status"),
)
ANSWERS = PlannedGameSession.objects.values_list(*ANSWER_FIELDS, named=True)


@dataclass
class Rollers:
    """The ids of those who are at one table, or at several."""

    characters: set[int] = field(default_factory=set)
    people: set[int] = field(default_factory=set)
    # The players who named no character that is in play, and so bring all of theirs, as in `characters_at`.
    bringing_all: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, rows: Sequence[Any]) -> "Rollers":
        """Return the GMs and those who are coming, from rows of `ANSWER_FIELDS`."""
        rollers = cls(people={row.gm for row in rows if row.gm})
        for row in (row for row in rows if row.answers__reply == Reply.YES):
            if row.answers__seat__user:
                rollers.people.add(row.answers__seat__user)
            if row.answers__character__status == Character.Status.ACTIVE:
                rollers.characters.add(row.answers__character)
            elif row.answers__seat__user:
                rollers.bringing_all.add(row.answers__seat__user)
        return rollers

    @property
    def rolls(self) -> Q:
        """A filter for their rolls. `made` is the same rule, for one roll."""
        has_no_player = Q(character=None) | Q(character__shared_as__gt="")
        return (
            Q(character__in=self.characters)
            | Q(character__player__in=self.bringing_all)
            | Q(has_no_player, author__in=self.people)
        )

    def made(self, roll: Roll) -> bool:
        if roll.character is None or roll.character.is_shared:
            return roll.author_id in self.people
        return roll.character_id in self.characters or roll.character.player_id in self.bringing_all


@dataclass(frozen=True)
class TableRolls:
    """A table's own rolls, and those of anyone who isn't at another. By default, every roll."""

    own: Rollers = field(default_factory=Rollers)
    # None where all but the table's own are left out.
    others: Rollers | None = field(default_factory=Rollers)

    def among(self, rolls: QuerySet[Roll]) -> QuerySet[Roll]:
        if self.others is None:
            return rolls.filter(self.own.rolls)
        return rolls if self.others == Rollers() else rolls.filter(self.own.rolls | ~self.others.rolls)

    def includes(self, roll: Roll) -> bool:
        return self.own.made(roll) or not (self.others is None or self.others.made(roll))


ALL_ROLLS = TableRolls()


def is_playing(at: datetime) -> Q:
    """Return a filter for the planned game sessions that are about to start then, or may still be on."""
    return Q(is_cancelled=False, game_session=None, starts_at__range=(at - STILL_ON, at + GATHERING))


def rolls_named(seat: Seat, table: str) -> TableRolls:
    """Return the rolls that a URL's `table` asks for: a planned game session's id, `OWN_TABLE` or nothing."""
    if table == OWN_TABLE:
        return rolls_at_own_table(seat)
    plans = PlannedGameSession.objects.filter(campaign=seat.campaign_id)
    planned = plans.filter(pk=read_id(table)).first() if table and seat.is_gm else None
    return rolls_at(planned) if planned else ALL_ROLLS


def rolls_at_own_table(seat: Seat) -> TableRolls:
    """Return the rolls for someone's sheet. Someone who is at no table gets them all."""
    rows = list(ANSWERS.filter(is_playing(timezone.now()), campaign=seat.campaign_id))
    own = {row.pk for row in rows if seat.user_id in Rollers.of([row]).people}
    return _split(rows, own) if own else ALL_ROLLS


def rolls_at(planned: PlannedGameSession) -> TableRolls:
    """Return the rolls for a table's screen. A large campaign leaves out people at no table."""
    now, party = timezone.now(), Character.objects.filter(campaign=planned.campaign_id).active().individuals()
    is_alongside = Q(pk=planned.pk) | is_playing(now) | is_playing(planned.starts_at or now)
    plans = PlannedGameSession.objects.filter(is_alongside, campaign=planned.campaign_id)
    rows = list(plans.annotate(in_play=count_of(party)).values_list(*ANSWER_FIELDS, "in_play", named=True))
    rolls = _split(rows, {planned.pk})
    return TableRolls(rolls.own, None) if any(row.in_play > LARGE_PARTY for row in rows) else rolls


def _split(rows: Sequence[Any], own_ids: Collection[int]) -> TableRolls:
    """Divide the rows into these tables' and the others'. One GM's tables are never on at the same time."""
    own = [row for row in rows if row.pk in own_ids]
    gms = {row.gm for row in own}
    return TableRolls(Rollers.of(own), Rollers.of([row for row in rows if row.gm not in gms]))
