"""Removes the demo from a real site, and keeps anything that a real person may have used."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from campaigns.api.idempotency import delete_receipts
from campaigns.campaign.models import Campaign, Seat
from campaigns.deletion.accounts import campaign_ids_of, delete_account
from campaigns.demo.building import STORIES
from campaigns.demo.roles import ACCOUNTS, JOINED_AGO
from campaigns.players.models import User

CAMPAIGN_NAMES = [story.name for story in STORIES]
# Accounts with the demo's usernames that joined this close together were made by the demo.
ADDED_TOGETHER = timedelta(seconds=1)
# The first release's demo wasn't backdated. It was complete this long after its accounts were made.
TIME_TO_ADD = timedelta(minutes=1)


class Removal(NamedTuple):
    """Maps each of the demo's campaigns and accounts to the reason to keep it, or to "" to delete it."""

    campaigns: dict[Campaign, str]
    accounts: dict[User, str]

    @property
    def removes_something(self) -> bool:
        return "" in (*self.campaigns.values(), *self.accounts.values())


def demo_accounts() -> list[User]:
    """Return the accounts that the demo made. A real person may have one of its usernames."""
    named = list(User.objects.filter(username__in=ACCOUNTS).order_by("pk"))
    return [
        user
        for user in named
        if any(
            other != user and abs(other.date_joined - user.date_joined) < ADDED_TOGETHER for other in named
        )
    ]


def plan_removal() -> Removal:
    if not (accounts := demo_accounts()):
        return Removal({}, {})
    added_at = _added_at(accounts)
    seated = Seat.objects.filter(user__in=accounts).values("campaign")
    demos = Campaign.objects.filter(pk__in=seated, name__in=CAMPAIGN_NAMES, created_at__lte=added_at)
    campaigns = {each: _why_campaign_stays(each, accounts, added_at) for each in demos.order_by("pk")}
    going = {campaign.pk for campaign, reason in campaigns.items() if not reason}
    return Removal(campaigns, {user: _why_account_stays(user, going) for user in accounts})


@transaction.atomic
def remove_demo() -> Removal:
    """Delete the campaigns and accounts that only the demo used. Return what was deleted and kept."""
    list(Campaign.objects.select_for_update().filter(name__in=CAMPAIGN_NAMES).order_by("pk"))
    removal = plan_removal()
    going = [campaign.pk for campaign, reason in removal.campaigns.items() if not reason]
    delete_receipts(Q(mentions__character__campaign__in=going) | Q(mentions__campaign__in=going))
    Campaign.objects.filter(pk__in=going).delete()
    for user, reason in removal.accounts.items():
        if not reason:
            delete_account(user=user)
    return removal


def _added_at(accounts: Sequence[User]) -> datetime:
    """Return when the demo was added. If its accounts' dates differ, the first release added it."""
    joined = {user.date_joined for user in accounts}
    return max(joined) + (JOINED_AGO if len(joined) == 1 else TIME_TO_ADD)


def _why_campaign_stays(campaign: Campaign, accounts: Sequence[User], added_at: datetime) -> str:
    people = {
        *campaign.seats.values_list("user", flat=True),
        *campaign.characters.values_list("player", flat=True),
        *campaign.characters.values_list("entries__author", flat=True),
        *campaign.characters.values_list("former_notes__player", flat=True),
        *campaign.characters.values_list("proposals__comments__author", flat=True),
        *campaign.logged_rolls.values_list("author", flat=True),
        *campaign.stash_changes.values_list("author", flat=True),
        *campaign.wiki_pages.values_list("versions__author", flat=True),
        *campaign.game_sessions.values_list("recollections__author", flat=True),
        *campaign.house_rules_versions.values_list("author", flat=True),
    }
    if person := User.objects.filter(pk__in=people - {None, *(each.pk for each in accounts)}).first():
        return f"{person.username} has played in it"
    if character := campaign.characters.filter(created_at__gt=added_at).first():
        return f"someone has added the character {character}"
    if game_session := campaign.game_sessions.filter(closed_at__gt=added_at).first():
        return f"someone has added the game session {game_session}"
    if page := campaign.wiki_pages.filter(versions__created_at__gt=added_at).first():
        return f"someone has written on the page {page}"
    if campaign.planned_game_sessions.filter(created_at__gt=added_at, series=None).exists():
        return "someone has planned a game session"
    return ""


def _why_account_stays(user: User, going: set[int]) -> str:
    if user.is_staff or user.is_superuser:
        return "it can use the admin site"
    if user.email:
        return "someone has given it an email address"
    if campaign := Campaign.objects.filter(pk__in=campaign_ids_of(user) - going).first():
        return f"it has played in {campaign}"
    return ""
