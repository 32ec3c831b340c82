"""Planned game sessions as one person sees them, and which of them head their pages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Prefetch, Q, When, prefetch_related_objects
from django.utils import timezone

from campaigns.campaign.models import Seat
from campaigns.characters.models import Character
from campaigns.common.queries import count_of
from campaigns.schedule.models import Answer, OfferedDate, PlannedGameSession, Reply
from campaigns.schedule.places import characters_to_bring
from campaigns.schedule.times import time_in_words

NO_DATE = datetime.max.replace(tzinfo=UTC)


class DateRow(NamedTuple):
    """A date on offer, and who can make it."""

    pk: int
    when: str
    names: list[str]
    is_ticked: bool


class AnswerRow(NamedTuple):
    pk: int
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class PlanCard:
    """One planned game session, for one reader. Make these with `cards_of`, which loads what they show."""

    planned: PlannedGameSession
    seat: Seat
    # The reader's characters in play. They bring the first, unless they choose another.
    own_characters: Sequence[Character]
    dates: Sequence[DateRow]

    @property
    def when(self) -> str:
        return time_in_words(self.planned.starts_at, self.seat.zone) if self.planned.starts_at else ""

    @property
    def is_run_by_reader(self) -> bool:
        return self.planned.gm_id == self.seat.user_id

    @property
    def can_change(self) -> bool:
        return self.planned.is_open and self.seat.shows_gm_controls

    @property
    def can_answer(self) -> bool:
        return self.planned.is_open and not self.is_run_by_reader and not self.seat.campaign.is_archived

    @property
    def is_today(self) -> bool:
        starts_at, zone = self.planned.starts_at, self.seat.zone
        return starts_at is not None and starts_at.astimezone(zone).date() == timezone.localdate(
            timezone=zone
        )

    @cached_property
    def own_answer(self) -> Answer | None:
        return next((each for each in self.planned.answers.all() if each.seat_id == self.seat.pk), None)

    @property
    def brought(self) -> Character | None:
        """The character that the reader's yes is for, or would be for."""
        answered = self.own_answer and self.own_answer.character_id
        return min(self.own_characters, key=lambda each: each.pk != answered, default=None)

    @property
    def reply_buttons(self) -> list[tuple[str, str, bool]]:
        """The value and label of each button, and whether it is the reader's answer."""
        own = self.own_answer.reply if self.own_answer else None
        yes = "Waitlist" if own == Reply.WAITING or (self.is_full and own != Reply.YES) else "Yes"
        return [
            (Reply.YES, yes, own in (Reply.YES, Reply.WAITING)),
            (Reply.MAYBE, "Maybe", own == Reply.MAYBE),
            (Reply.NO, "No", own == Reply.NO),
        ]

    @property
    def place_in_line(self) -> int | None:
        """The reader's place on the waiting list, from 1."""
        waiting = [each.seat_id for each in self._with_reply(Reply.WAITING)]
        return waiting.index(self.seat.pk) + 1 if self.seat.pk in waiting else None

    @property
    def taken(self) -> int:
        return len(self._with_reply(Reply.YES))

    @property
    def is_full(self) -> bool:
        return self.planned.places is not None and self.taken >= self.planned.places

    @property
    def answers(self) -> list[tuple[str, list[AnswerRow]]]:
        """Each reply that anyone has given, with who gave it."""
        if self.planned.is_cancelled:
            return []
        rows = {
            reply: [AnswerRow(each.pk, self._name(each)) for each in self._with_reply(reply)]
            for reply in Reply
        }
        return [
            (reply.label if self.when else "Can't make any", each) for reply, each in rows.items() if each
        ]

    def _with_reply(self, reply: Reply) -> list[Answer]:
        return [each for each in self.planned.answers.all() if each.reply == reply]

    def _name(self, answer: Answer) -> str:
        """Return such as "Mina as Vesna", without a character that the reader may not see."""
        character = answer.character
        if character and not (
            character.is_public or self.seat.is_gm or character.player_id == self.seat.user_id
        ):
            character = None
        if character is None:
            return str(answer.seat.user) if answer.seat else "Someone"
        if character.name_shows_player:
            return str(character)
        return f"{character.player or 'A guest'} as {character}"


def cards_of(plans: Iterable[PlannedGameSession], seats: Sequence[Seat]) -> list[PlanCard]:
    """Return a card for each plan, as the one person who has these seats sees it."""
    plans, seat_in = list(plans), {seat.campaign_id: seat for seat in seats}
    answers = Answer.objects.select_related("seat__user", "character__player")
    prefetch_related_objects(
        plans, Prefetch("answers", answers.defer("character__sheet_json", "character__start_json"))
    )
    dates = _dates_on_offer([each for each in plans if each.starts_at is None], seat_in)
    to_answer = [
        seat_in[each.campaign_id] for each in plans if each.starts_at and each.gm_id != seats[0].user_id
    ]
    characters = characters_to_bring(to_answer) if to_answer else []
    return [
        PlanCard(
            each,
            seat_in[each.campaign_id],
            [character for character in characters if character.campaign_id == each.campaign_id],
            dates[each.pk],
        )
        for each in plans
    ]


def _dates_on_offer(
    plans: Sequence[PlannedGameSession], seat_in: Mapping[int, Seat]
) -> dict[int, list[DateRow]]:
    """Return each plan's dates with their ticks, by the plan's id. They are read in one query."""
    dates: dict[int, list[DateRow]] = defaultdict(list)
    if not plans:
        return dates
    seat_at = {each.pk: seat_in[each.campaign_id] for each in plans}
    offered = OfferedDate.objects.filter(planned__in=seat_at).order_by("starts_at", "pk", "ticks")
    rows = offered.values_list(
        "planned",
        "pk",
        "starts_at",
        "ticks__seat",
        "ticks__seat__user__first_name",
        "ticks__seat__user__username",
    )
    for (planned_id, pk, starts_at), same_date in groupby(rows, key=lambda row: row[:3]):
        names = {seat_id: name or username for *_, seat_id, name, username in same_date if seat_id}
        seat = seat_at[planned_id]
        when = time_in_words(starts_at, seat.zone)
        dates[planned_id].append(DateRow(pk, when, list(names.values()), seat.pk in names))
    return dates


def next_cards(seats: Sequence[Seat]) -> list[PlanCard]:
    """Return, for each of one person's seats, the next game session and the oldest that has no date yet.

    The reader's own tables come before others. For a player, so does one that has room for everyone.
    After those come the tables that can still be joined.
    """
    if not seats:
        return []
    hopes_to_come = Answer.objects.filter(planned=OuterRef("pk"), seat__in=seats).exclude(reply=Reply.NO)
    playing_in = [seat.campaign_id for seat in seats if not seat.is_gm]
    is_own = (
        Q(gm=seats[0].user_id, gm__isnull=False)
        | Exists(hopes_to_come)
        | Q(places=None, campaign__in=playing_in)
    )
    plans = PlannedGameSession.objects.upcoming().filter(campaign__in=[seat.campaign_id for seat in seats])
    taken = count_of(Answer.objects.filter(planned=OuterRef("pk"), reply=Reply.YES))
    can_be_joined = Q(places__gt=taken, starts_at__gt=timezone.now())
    ranked = plans.order_by(
        Case(When(is_own, then=0), When(can_be_joined, then=1), default=2), "starts_at", "pk"
    )
    first: dict[tuple[bool, int], PlannedGameSession] = {}
    for each in ranked.select_related("gm", "series").defer("gm_notes"):
        first.setdefault((each.starts_at is None, each.campaign_id), each)
    return cards_of(sorted(first.values(), key=lambda each: each.starts_at or NO_DATE), seats)
