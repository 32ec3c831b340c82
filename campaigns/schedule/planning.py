"""What a GM does to a planned game session: planning it, changing it, choosing its date, cancelling it."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.campaign.access import lock_as_gm, role_of
from campaigns.campaign.links import without_links
from campaigns.campaign.models import Campaign, Role
from campaigns.common.editing import Edits, apply_edits
from campaigns.players.models import User
from campaigns.schedule import repeats
from campaigns.schedule.access import find_offered_date, lock_plan_as_gm
from campaigns.schedule.models import (
    USUAL_HOURS,
    Answer,
    OfferedDate,
    PlannedGameSession,
    Reply,
    Series,
)
from campaigns.schedule.news import seats_concerned, tell, tell_channel
from campaigns.schedule.places import characters_to_bring, clashing_table, fill_waiting_lists, set_reply
from rules.engine.refusals import Refusal

MAX_UPCOMING = 300
MAX_DATES = 6
YEARS = range(2000, 2100)
REMINDER_AHEAD = timedelta(days=1)


@transaction.atomic
def plan_game_session(
    *,
    campaign: Campaign,
    gm: User,
    times: Collection[datetime],
    idempotency_key: UUID,
    title: str = "",
    hours: int = USUAL_HOURS,
    place: str = "",
    pitch: str = "",
    gm_notes: str = "",
    places: int | None = None,
    run_by: User | None = None,
    weeks_apart: int = 0,
) -> PlannedGameSession:
    """Plan a game session at the one time given, or offer several for the party to tick. Tell everyone.

    With `weeks_apart` it repeats, at the same time on the clocks of the GM who plans it.
    """
    campaign = lock_as_gm(campaign.pk, gm)
    if earlier := campaign.planned_game_sessions.filter(idempotency_key=idempotency_key).first():
        return earlier
    if campaign.planned_game_sessions.upcoming().count() >= MAX_UPCOMING:
        raise Refusal(f"This campaign has {MAX_UPCOMING} game sessions to come, which is the most.")
    planned = campaign.planned_game_sessions.create(
        gm=run_by or gm,
        title=title,
        hours=hours,
        place=place,
        pitch=pitch,
        gm_notes=gm_notes,
        places=places,
        idempotency_key=idempotency_key,
    )
    _require_run_by_a_gm(planned)
    if len(set(times)) == 1:
        _set_time(planned, *set(times))
        news = "planned a game session"
    else:
        _offer_dates(planned, times)
        news = "asked which dates you can make for a game session"
    if weeks_apart:
        _repeat(planned, gm, weeks_apart)
        news = f"planned a game session for {str(planned.series).lower()}"
    tell(campaign.seats.all(), planned, f"{gm} {news}", actor=gm, quote=without_links(pitch))
    tell_channel(planned, f"A GM {news}")
    campaign.count_change()
    return planned


@transaction.atomic
def edit_plan(
    *,
    planned: PlannedGameSession,
    gm: User,
    edits: Edits,
    more_dates: Collection[datetime] = (),
    weeks_apart: int = 0,
    with_later: bool = False,
) -> None:
    """Change a plan and, `with_later`, the rest of its series. The party hears of a new time or place."""
    planned = lock_plan_as_gm(planned, gm)
    later = list(repeats.later_in_series(planned)) if with_later else []
    was_at = planned.starts_at
    apply_edits(planned, edits)
    _require_run_by_a_gm(planned)
    repeated = {name: edit.after for name, edit in edits.items() if name in repeats.REPEATED_FIELDS}
    PlannedGameSession.objects.filter(pk__in=[each.pk for each in later]).update(**repeated)
    if "gm" in edits:
        new_gm = planned.campaign.seats.filter(user=planned.gm_id)
        Answer.objects.filter(planned__in=[planned, *later], seat__in=new_gm).delete()
        tell(new_gm, planned, f"{gm} gave you a game session to run", actor=gm)
    new_place = planned.place if "place" in edits else ""
    if was_at and planned.starts_at != was_at:
        _move(planned, gm, was_at, later if with_later else None, quote=new_place)
    elif more_dates:
        _announce([planned], gm, "offered more dates for a game session", quote=new_place)
    elif "place" in edits:
        _announce([planned, *later], gm, "changed the place of a game session", quote=new_place)
    if more_dates:
        _offer_dates(planned, more_dates)
    if weeks_apart:
        _repeat(planned, gm, weeks_apart)
    is_secret = edits.keys() <= {"gm_notes"} and not (more_dates or weeks_apart)
    if not is_secret:
        _revise([planned, *later])
        fill_waiting_lists(planned.campaign)
    planned.campaign.count_change(is_secret=is_secret)


def _move(
    planned: PlannedGameSession,
    gm: User,
    was_at: datetime,
    later: Sequence[PlannedGameSession] | None,
    *,
    quote: str,
) -> None:
    """Announce a plan's new time and, given the `later` ones, move its series too. A no is forgotten."""
    assert planned.starts_at
    times = [(planned, planned.starts_at)]
    if planned.series and later is not None:
        times += repeats.move_series(planned.series, was_at, planned.starts_at, later)
    for each, starts_at in times:
        _set_time(each, starts_at)
    moved = [each for each, _ in times]
    _announce(moved, gm, "moved a game session", quote=quote, was_at=was_at)
    Answer.objects.filter(planned__in=moved, reply=Reply.NO).delete()


@transaction.atomic
def choose_date(*, planned: PlannedGameSession, gm: User, date_id: int) -> None:
    """Fix the game session on one of the dates on offer. Those who ticked it have then said yes."""
    planned = lock_plan_as_gm(planned, gm)
    chosen = find_offered_date(planned, date_id)
    _set_time(planned, chosen.starts_at)
    for tick in chosen.ticks.exclude(seat__user=planned.gm_id).select_related("seat__user"):
        reply = Reply.MAYBE if clashing_table(planned, tick.seat_id) else Reply.YES
        set_reply(planned, tick.seat, reply, next(iter(characters_to_bring([tick.seat])), None))
    # Before the ticks go, since they say who hopes to come.
    _announce([planned], gm, "chose the date of a game session")
    planned.offered_dates.all().delete()
    planned.campaign.count_change()


@transaction.atomic
def withdraw_date(*, planned: PlannedGameSession, gm: User, date_id: int) -> None:
    planned = lock_plan_as_gm(planned, gm)
    find_offered_date(planned, date_id).delete()
    if not planned.offered_dates.exists():
        raise Refusal("That is the last date on offer. Offer another first, or cancel the game session.")
    planned.campaign.count_change()


@transaction.atomic
def cancel(*, planned: PlannedGameSession, gm: User, reason: str = "", with_later: bool = False) -> None:
    """Cancel a game session and, `with_later`, end its series. Its notes and answers are kept."""
    planned = lock_plan_as_gm(planned, gm)
    later = list(repeats.later_in_series(planned)) if with_later else []
    cancelled = [planned, *(each for each in later if not each.is_cancelled)]
    _revise(cancelled, is_cancelled=True, cancel_reason=reason)
    if with_later:
        Series.objects.filter(planned=planned).update(is_ended=True)
    repeats.top_up(planned)
    if later or not planned.is_over:
        _announce(cancelled, gm, "cancelled a game session", quote=reason)
    fill_waiting_lists(planned.campaign)
    planned.campaign.count_change()


@transaction.atomic
def bring_back(*, planned: PlannedGameSession, gm: User, with_later: bool = False) -> None:
    """Undo the cancelling of a game session and, `with_later`, of the rest of its series."""
    campaign = lock_as_gm(planned.campaign_id, gm)
    planned = campaign.planned_game_sessions.get(pk=planned.pk)
    later = [each for each in repeats.later_in_series(planned) if with_later and not each.is_over]
    if not (restored := [each for each in (planned, *later) if each.is_cancelled]):
        return
    _revise(restored, is_cancelled=False, cancel_reason="")
    fill_waiting_lists(campaign)
    if with_later:
        Series.objects.filter(planned=planned).update(is_ended=False)
        repeats.top_up(planned)
    if to_come := [each for each in restored if not each.is_over]:
        _announce(to_come, gm, "brought back a cancelled game session")
    campaign.count_change()


def _revise(plans: Sequence[PlannedGameSession], **values: object) -> None:
    """Save these values on the plans, and count a revision of each for calendars."""
    rows = plans[0].campaign.planned_game_sessions.filter(pk__in=[each.pk for each in plans])
    rows.update(revision=F("revision") + 1, **values)


def _announce(
    plans: Sequence[PlannedGameSession],
    gm: User,
    news: str,
    *,
    quote: str = "",
    was_at: datetime | None = None,
) -> None:
    """Tell of a change to the first of these plans. Any others are the rest of its series."""
    news += ", and those after it" if plans[1:] else ""
    tell(seats_concerned(plans), plans[0], f"{gm} {news}", actor=gm, quote=quote, was_at=was_at)
    tell_channel(plans[0], f"A GM {news}", was_at=was_at)


def _set_time(planned: PlannedGameSession, starts_at: datetime) -> None:
    """Save a new time. If it is less than a day away, the news of it stands in for the reminder."""
    _require_likely_year(starts_at)
    now = timezone.now()
    planned.starts_at, planned.reminded_at = starts_at, now if starts_at <= now + REMINDER_AHEAD else None
    planned.save(update_fields=["starts_at", "reminded_at"])


def _offer_dates(planned: PlannedGameSession, times: Collection[datetime]) -> None:
    if planned.starts_at:
        raise Refusal("A date has been chosen already, so no more can be offered.")
    new = set(times) - set(planned.offered_dates.values_list("starts_at", flat=True))
    for starts_at in new:
        _require_likely_year(starts_at)
    OfferedDate.objects.bulk_create(OfferedDate(planned=planned, starts_at=each) for each in new)
    if not 0 < planned.offered_dates.count() <= MAX_DATES:
        raise Refusal(f"Offer from 1 to {MAX_DATES} dates.")
    # A no was to the dates that were on offer then.
    if new:
        planned.answers.all().delete()


def _repeat(planned: PlannedGameSession, gm: User, weeks_apart: int) -> None:
    if planned.starts_at is None:
        raise Refusal("A game session can repeat once it has one date. Choose it first, and then edit it.")
    if planned.series_id:
        raise Refusal("This game session repeats already.")
    repeats.start_series(planned, weeks_apart, gm.seats.get(campaign=planned.campaign_id).zone)


def _require_likely_year(starts_at: datetime) -> None:
    if starts_at.year not in YEARS:
        raise Refusal(f"A game session's year must be from {YEARS[0]} to {YEARS[-1]}, not {starts_at.year}.")


def _require_run_by_a_gm(planned: PlannedGameSession) -> None:
    if planned.gm and role_of(planned.gm, planned.campaign_id) != Role.GM:
        raise Refusal(f"{planned.gm} is no longer a GM of this campaign. Choose someone else to run it.")
