"""Saying who is coming to a planned game session: the players' own answers, and the GM's changes to them."""

from django.db import transaction
from django.utils import timezone

from campaigns.campaign.access import lock_seat
from campaigns.campaign.models import Seat
from campaigns.characters.models import Character
from campaigns.common.stale_forms import require_unchanged
from campaigns.players.models import User
from campaigns.schedule.access import find_offered_date, lock_plan_as_gm, open_plan
from campaigns.schedule.models import DateTick, PlannedGameSession, Reply
from campaigns.schedule.news import tell
from campaigns.schedule.places import characters_to_bring, clashing_table, fill_waiting_lists, set_reply
from campaigns.schedule.repeats import top_up
from campaigns.schedule.tables import characters_at, coming_to
from rules.engine.refusals import Refusal

MOVED = "The time has changed since you last saw it. Check it, and answer again."


@transaction.atomic
def answer(
    *, planned: PlannedGameSession, actor: User, reply: Reply, seen: str, character_id: int | None = None
) -> None:
    """Say yes, maybe or no. `seen` is the plan's `time_key` as the person saw it.

    Without a `character_id` they keep the character of their answer, or bring the one that they last did.
    While dates are on offer, only a no is possible, and it is to them all.
    """
    seat = lock_seat(planned.campaign_id, actor)
    planned = open_plan(seat.campaign, planned)
    require_unchanged(seen, planned.time_key, MOVED)
    if planned.starts_at is None and reply != Reply.NO:
        raise Refusal("This game session has no date yet. Tick the dates that you can make.")
    was_coming = coming_to(planned).filter(seat=seat).exists()
    if reply == Reply.YES and not was_coming and (other := clashing_table(planned, seat.pk)):
        raise Refusal(
            f"You are coming to {other.title or 'another table'} at that time. Say no to that first."
        )
    set_reply(
        planned, seat, reply, None if reply == Reply.NO else _own_character(planned, seat, character_id)
    )
    DateTick.objects.filter(offered_date__planned=planned, seat=seat).delete()
    if was_coming and reply != Reply.YES:
        news = "can no longer come to" if reply == Reply.NO else "is no longer sure about"
        gm_seat = seat.campaign.seats.filter(user=planned.gm_id)
        tell(gm_seat, planned, f"{actor} {news} a game session", actor=actor)
    fill_waiting_lists(seat.campaign)
    top_up(planned)
    seat.campaign.count_change()


def _own_character(planned: PlannedGameSession, seat: Seat, character_id: int | None) -> Character | None:
    own = {each.pk: each for each in characters_to_bring([seat])}
    if character_id and character_id not in own:
        raise Refusal("That character is no longer yours to bring. Answer again.")
    wanted = character_id or planned.answers.filter(seat=seat).values_list("character", flat=True).first()
    return own.get(wanted or 0) or next(iter(own.values()), None)


@transaction.atomic
def tick_date(*, planned: PlannedGameSession, actor: User, date_id: int, is_ticked: bool) -> None:
    """Say that one can make a date on offer, or take that back."""
    seat = lock_seat(planned.campaign_id, actor)
    planned = open_plan(seat.campaign, planned)
    offered = find_offered_date(planned, date_id)
    if is_ticked:
        offered.ticks.get_or_create(seat=seat)
        planned.answers.filter(seat=seat).delete()
    else:
        offered.ticks.filter(seat=seat).delete()
    seat.campaign.count_change()


@transaction.atomic
def add_to_table(*, planned: PlannedGameSession, gm: User, character_id: int) -> None:
    """Give a character a place, even at a full table. For its player, that counts as a yes."""
    planned = lock_plan_as_gm(planned, gm)
    campaign = planned.campaign
    character = campaign.characters.active().individuals().filter(pk=character_id).first()
    if character is None:
        raise Refusal("Choose a character that is in play.")
    if planned.starts_at is None:
        raise Refusal("Choose the date first.")
    if characters_at(planned).filter(pk=character.pk).exists():
        return
    player_seat = character.player_seats.exclude(user=planned.gm_id)
    values = {"reply": Reply.YES, "character": character, "answered_at": timezone.now()}
    if (seat := player_seat.first()) and not coming_to(planned).filter(seat=seat).exists():
        planned.answers.update_or_create(seat=seat, defaults=values)
    else:
        planned.answers.create(**values)
    tell(player_seat, planned, f"{gm} put you down for a game session", actor=gm)
    campaign.count_change()


@transaction.atomic
def take_off_table(*, planned: PlannedGameSession, gm: User, answer_id: int) -> None:
    """Remove someone's answer, and pass their place to the waiting list."""
    planned = lock_plan_as_gm(planned, gm)
    removed = planned.answers.filter(pk=answer_id)
    their_seat = Seat.objects.filter(pk__in=removed.values("seat"))
    tell(their_seat, planned, f"{gm} took you off the list for a game session", actor=gm)
    removed.delete()
    fill_waiting_lists(planned.campaign)
    planned.campaign.count_change()
