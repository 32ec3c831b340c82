"""Planning game sessions and answering them, through the site's own forms."""

from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from campaigns.characters.access import LARGE_PARTY
from campaigns.schedule.models import PlannedGameSession


def evening(days):
    """Return 19:00 UTC, so many days from today."""
    return datetime.combine(timezone.now().date() + timedelta(days), time(19), UTC)


def typed(moment):
    return f"{moment:%Y-%m-%dT%H:%M}"


def plan_form(table, gm=None):
    return (gm or table.gm).open(table.url("new_plan"))


def plan(table, days=7, *other_days, by=None, **fields):
    """Plan a game session, or offer several evenings. Return it, or the first of a series."""
    dates = {f"date{number}": typed(evening(each)) for number, each in enumerate(other_days)}
    page = plan_form(table, by).press("Plan it", {"starts_at": typed(evening(days))} | dates | fields)
    assert "You planned it" in page, page
    return PlannedGameSession.objects.get(pk=page.url.split("/")[-2])


def edit(table, planned, **fields):
    return table.gm.open(planned).follow("Edit").press("Save", fields)


def replies(planned):
    """Return each answer's reply, by the name of its person, or else of its character."""
    return {
        str(each.seat.user if each.seat else each.character): each.reply for each in planned.answers.all()
    }


def news(person):
    return [notice.text for seat in person.user.seats.all() for notice in seat.notices.order_by("pk")]


def make_large(table):
    """Add guests' characters until the campaign is large."""
    for number in range(LARGE_PARTY + 1 - table.campaign.characters.active().count()):
        table.gm.bring(f"Guest {number}", for_guest=True)


def fill_schedule(table):
    """Put a row in each of the schedule's database tables."""
    table.player.open(plan(table, weeks_apart=2, gm_notes="The mole.")).press("Yes")
    table.player.open(plan(table, 8, 9)).press("I can")
    table.player.open("/accounts/calendar/").press("Get my calendar address")
