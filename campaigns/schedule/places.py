"""A table's places and its waiting list. Call these under the campaign's lock."""

from itertools import islice

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from campaigns.campaign.models import Campaign, Role, Seat
from campaigns.characters.access import own_sheets
from campaigns.characters.models import Character
from campaigns.schedule.models import Answer, PlannedGameSession, Reply
from campaigns.schedule.news import tell
from campaigns.schedule.tables import coming_to


def free_places(planned: PlannedGameSession) -> int | None:
    """Return how many more can come, or None if there is no limit."""
    return None if planned.places is None else max(planned.places - coming_to(planned).count(), 0)


def clashing_table(planned: PlannedGameSession, seat_id: int | None) -> PlannedGameSession | None:
    """Return another table at which this seat has a place at the same time."""
    if not (planned.starts_at and planned.ends_at):
        return None
    places = Answer.objects.filter(seat=seat_id or 0, reply=Reply.YES).exclude(planned=planned)
    begun = planned.campaign.planned_game_sessions.upcoming().filter(
        pk__in=places.values("planned"), starts_at__lt=planned.ends_at
    )
    return next((each for each in begun if each.ends_at and each.ends_at > planned.starts_at), None)


def set_reply(planned: PlannedGameSession, seat: Seat, reply: Reply, character: Character | None) -> None:
    """Store someone's reply. A yes keeps the place that they have, or else waits if the table is full."""
    answer = planned.answers.filter(seat=seat).first() or Answer(planned=planned, seat=seat)
    if reply == Reply.YES:
        # A GM may have added the character already. Its player then takes over that place.
        was_added = (
            character is not None and planned.answers.filter(seat=None, character=character).delete()[0]
        )
        has_place = was_added or answer.reply == Reply.YES or free_places(planned) != 0
        reply = Reply.YES if has_place else Reply.WAITING
    if reply != answer.reply:
        answer.reply, answer.answered_at = reply, timezone.now()
    answer.character = character
    answer.save()


def characters_to_bring(seats: list[Seat]) -> list[Character]:
    """Return one person's characters in play at these seats. The one that they last brought is first."""
    characters = own_sheets(seats[0].user, seats).active().individuals().select_related("player")
    last_brought = (
        Answer.objects.filter(character=OuterRef("pk")).order_by("-answered_at").values("answered_at")
    )
    return list(
        characters.order_by(Subquery(last_brought[:1]).desc(nulls_last=True), "pk").defer(
            "start_json", "sheet_json"
        )
    )


def fill_waiting_lists(campaign: Campaign) -> None:
    """Give out the campaign's free places. A change at one table can free someone for another."""
    with_waiting = campaign.planned_game_sessions.upcoming().filter(answers__reply=Reply.WAITING)
    for planned in with_waiting.distinct().order_by("pk"):
        _fill_places(planned)


def _fill_places(planned: PlannedGameSession) -> None:
    """Give any free places to those who have waited longest and aren't at another table, and tell them."""
    can_come = (
        each
        for each in planned.answers.filter(reply=Reply.WAITING)
        if not clashing_table(planned, each.seat_id)
    )
    if waiting := list(islice(can_come, free_places(planned))):
        planned.answers.filter(pk__in=[each.pk for each in waiting]).update(reply=Reply.YES)
        seats = Seat.objects.filter(pk__in=[each.seat_id for each in waiting])
        tell(seats, planned, "A place came free, and it is yours", actor=None)


def tidy_tables(campaign: Campaign) -> None:
    """Bring the open plans up to date after a seat or a character has gone, or has changed hands."""
    plans = campaign.planned_game_sessions.filter(game_session=None)
    plans.exclude(gm__in=campaign.seats.filter(role=Role.GM).values("user")).update(gm=None)
    answers = Answer.objects.filter(planned__in=plans)
    answers.filter(seat=None, character=None).delete()
    answers.filter(seat__isnull=False).exclude(character__player=F("seat__user")).update(character=None)
    fill_waiting_lists(campaign)
