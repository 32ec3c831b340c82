"""The reminder on the day before a game session."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.campaign.models import Campaign
from campaigns.common.chat import escape_for_chat
from campaigns.deletion.operations import set_archived
from campaigns.notices.models import Message, Notice
from campaigns.players.time_zones import choose_time_zone
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.planning import cancel
from campaigns.schedule.reminders import COMING_UP, PLEASE_ANSWER, send_due_reminders
from campaigns.schedule.repeats import PLANNED_AHEAD
from campaigns.schedule.times import time_in_words
from tests.notices.outbox import SITE, ask_for_email, deliver
from tests.notices.test_outbox import running_worker
from tests.receivers import eventually
from tests.schedule.evenings import edit, evening, make_large, plan, typed
from tests.server import ON_POSTGRES


@pytest.fixture
def wait_until(wait):
    """Return a function that moves the clock to so long before a moment, and sends the reminders due."""

    def wait_until(moment, **before):
        wait(seconds=0)
        wait(seconds=(moment - timedelta(**before) - timezone.now()).total_seconds())
        send_due_reminders()

    return wait_until


def reminded():
    """Return who has had a reminder, and with which words, in order of name."""
    notices = Notice.objects.filter(text__contains="coming up").order_by("seat__user__username")
    return [(each.seat.user.username, each.text.partition(":")[0]) for each in notices]


def test_each_person_is_reminded_once_in_their_own_zone(table, mail, discord, wait_until):
    Campaign.objects.update(time_zone="Africa/Lagos")
    choose_time_zone(user=table.gm.user, zone="UTC")
    choose_time_zone(user=table.player.user, zone="Asia/Tokyo")
    planned = plan(table, title="Crypt", place="The Crown", gm_notes="The mole.")
    table.player.open(planned).press("Yes")
    ask_for_email(table.player)
    ask_for_email(table.other)
    Message.objects.all().delete()

    wait_until(planned.starts_at, hours=24, seconds=1)
    assert reminded() == []
    wait_until(planned.starts_at, hours=24)
    wait_until(planned.starts_at, hours=23)
    deliver()

    next_day = planned.starts_at + timedelta(days=1)
    in_tokyo = f"{next_day:%A} {next_day.day} {next_day:%B}"
    in_lagos = time_in_words(planned.starts_at, ZoneInfo("Africa/Lagos"))
    assert reminded() == [("gail", COMING_UP), ("olly", PLEASE_ANSWER), ("pat", COMING_UP)]
    assert mail.recipients == ["pat@example.org", "olly@example.org"]
    pats, ollys = (each.get_content().splitlines() for each in mail.emails)
    assert pats[0].startswith(f"A game session is coming up: Crypt, {in_tokyo}")
    assert pats[0].endswith(", 04:00 JST.")
    assert pats[1:5] == ["", "“The Crown”", "", SITE + planned.get_absolute_url()]
    assert ollys[0] == f"{PLEASE_ANSWER}: Crypt, {in_lagos}."
    [post] = discord.first_lines
    assert post == "**Game session**: " + escape_for_chat(f"{COMING_UP}: Crypt, {in_lagos}.")


@pytest.mark.parametrize("is_large", [False, True])
def test_only_those_who_may_come_are_reminded(table, wait_until, is_large):
    planned = plan(table, places=1)
    table.player.open(planned).press("Yes")
    table.other.open(planned).press("Waitlist")
    table.seat("may").open(planned).press("Maybe")
    table.seat("noel").open(planned).press("No")
    table.seat("sil")
    if is_large:
        make_large(table)

    wait_until(evening(7), hours=20)

    assert [name for name, _ in reminded()] == ["gail", "may", "pat", *([] if is_large else ["sil"])]


@pytest.mark.parametrize("why", ["cancelled", "closed out", "archived", "begun", "no date"])
def test_nobody_is_reminded_of_what_isnt_to_come(table, wait_until, django_assert_num_queries, why):
    planned = plan(table, 7, 8) if why == "no date" else plan(table)
    if why == "cancelled":
        cancel(planned=planned, gm=table.gm.user)
    elif why == "closed out":
        table.gm.open(table.url("close_out_planned", planned.pk)).press("Preview", title="Early").press(
            "Record"
        )
    elif why == "archived":
        set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)

    with django_assert_num_queries(1):
        wait_until(evening(7), hours=0 if why == "begun" else 20)

    assert reminded() == []


@pytest.mark.skipif(ON_POSTGRES, reason="PostgreSQL uses no index for a small table.")
def test_looking_for_reminders_uses_their_index(db, django_assert_num_queries):
    with django_assert_num_queries(1) as queries:
        send_due_reminders()

    with connection.cursor() as cursor:
        assert "awaiting_reminder" in str(
            cursor.execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}").fetchall()
        )


def test_a_moved_game_session_is_reminded_of_again_even_if_the_site_was_off(table, wait_until):
    planned = plan(table)
    sooner, later = evening(7) - timedelta(hours=2), evening(9)
    wait_until(evening(7), hours=20)
    Notice.objects.all().delete()

    edit(table, planned, starts_at=typed(sooner))
    wait_until(sooner, hours=10)
    assert reminded() == []

    edit(table, planned, starts_at=typed(later))
    wait_until(later, minutes=5)
    assert len(reminded()) == 3


def test_a_series_goes_on_though_nobody_answers_or_closes_out(table, wait_until):
    plan(table, weeks_apart=1)

    wait_until(evening(7 * PLANNED_AHEAD), hours=20)

    assert PlannedGameSession.objects.upcoming().count() == PLANNED_AHEAD


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_several_nodes_send_one_reminder(table, mail, discord):
    ask_for_email(table.player)
    table.campaign.planned_game_sessions.create(
        gm=table.gm.user, starts_at=timezone.now() + timedelta(hours=5)
    )

    with running_worker(), running_worker(), running_worker():
        eventually(lambda: mail.emails and not Message.objects.exists())

    assert (len(reminded()), len(mail.emails), len(discord.first_lines)) == (3, 1, 1)
