"""A person's calendar feed: its secret address, and which game sessions it has."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.characters.access import is_large
from campaigns.common.repeated_posts import record_change
from campaigns.players.models import User, lock_account
from campaigns.schedule.models import Answer, CalendarFeed, PlannedGameSession, Reply

PAST_KEPT = timedelta(days=90)


def feed_of(user: User) -> CalendarFeed | None:
    return CalendarFeed.objects.filter(user=user).first()


def find_feed(token: str) -> CalendarFeed | None:
    """Return the feed, unless the site's owner has switched off its account or that account's password."""
    feed = CalendarFeed.objects.select_related("user").filter(token=token).first()
    return feed if feed and feed.user.can_sign_in else None


@transaction.atomic
def switch_on_feed(*, user: User) -> None:
    """Give the user an address. One that they have already is kept, since an app may be using it."""
    _begin_change(user)
    CalendarFeed.objects.get_or_create(user=user)


@transaction.atomic
def renew_feed(*, user: User) -> None:
    """Give the user a new address, and stop the old one."""
    _begin_change(user)
    switch_off_feed(user=user)
    CalendarFeed.objects.create(user=user)


def switch_off_feed(*, user: User) -> None:
    CalendarFeed.objects.filter(user=user).delete()


def _begin_change(user: User) -> None:
    record_change()
    lock_account(user, in_order_to="get a calendar address")


def calendar_of(user: User) -> list[tuple[PlannedGameSession, str | None]]:
    """Return the game sessions in the user's calendar, soonest first, each with their reply if it counts.

    They have those that they run or have answered, unless with a no. In a campaign that isn't large, they
    also have those that they haven't answered.
    """
    now = timezone.now()
    campaigns = [seat.campaign for seat in user.seats.select_related("campaign")]
    small = {campaign.pk for campaign in campaigns if not is_large(campaign)}
    plans = (
        PlannedGameSession.objects.filter(campaign__in=campaigns, starts_at__gte=now - PAST_KEPT)
        .exclude(campaign__is_archived=True, starts_at__gt=now)
        .prefetch_related("campaign")
        .soonest_first()
    )
    replies = dict(Answer.objects.filter(seat__user=user, planned__in=plans).values_list("planned", "reply"))
    shown: list[tuple[PlannedGameSession, str | None]] = []
    for planned in plans:
        reply = Reply.YES if planned.gm_id == user.pk else replies.get(planned.pk)
        if reply != Reply.NO and (reply or planned.campaign_id in small):
            shown.append((planned, reply))
    return shown
