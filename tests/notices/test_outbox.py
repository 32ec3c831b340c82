"""Retries, claims and the worker's threads."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import pytest
from django.db import connection, transaction

from campaigns.campaign.operations import start_campaign
from campaigns.notices import outbox, webhooks
from campaigns.notices.models import Message
from campaigns.notices.outbox import Outcome, Result
from campaigns.notices.worker import Worker
from campaigns.schedule.reminders import send_due_reminders
from tests.notices.outbox import SITE, ask_for_email, award_points, deliver
from tests.receivers import Discord, eventually
from tests.steps import talent_advancement

pytestmark = pytest.mark.postgres

with_threads = pytest.mark.django_db(transaction=True)


@contextmanager
def running_worker():
    worker = Worker(SITE, send_due_reminders, poll_seconds=0.02)
    worker.start()
    try:
        yield
    finally:
        worker.stop()


def test_news_that_is_rolled_back_is_not_sent(table, discord):
    with transaction.atomic():
        award_points(table)
        assert Message.objects.exists()
        transaction.set_rollback(True)

    assert not Message.objects.exists()


def test_failures_back_off_and_keep_the_order(table, discord, wait):
    news = [award_points(table, 1), award_points(table, 2)]
    discord.will_answer(500)
    discord.will_answer(503)
    tries = []

    for seconds in (0, 4, 1, 9, 1):
        wait(seconds=seconds)
        deliver()
        tries.append(len(discord.paths))

    assert tries == [1, 1, 2, 2, 4]
    assert discord.first_lines == news
    assert not Message.objects.exists()


def test_it_gives_up_after_three_days_and_says_so(table, discord, wait):
    award_points(table)
    for _ in range(outbox.MIN_ATTEMPTS):
        assert Message.objects.exists()
        discord.will_answer(500)
        wait(days=1)
        deliver()

    assert not Message.objects.exists()
    assert "Gave up on one message after 3 days" in table.gm.open(table.url("discord"))


def test_a_dead_workers_claim_runs_out_and_it_cannot_undo_the_next(table, discord, wait):
    news = [award_points(table, 1), award_points(table, 2)]
    receiver = table.campaign.webhook.pk
    first = outbox.claim(receiver)
    outbox.retry_now(Message.objects.all())
    assert outbox.claim(receiver) is None

    wait(minutes=3)
    assert outbox.claim(receiver) == first
    outbox.record_outcome(first, Outcome(Result.LIMITED))
    assert outbox.claim(receiver) is None

    wait(minutes=3)
    deliver()
    assert discord.first_lines == news


@with_threads
def test_of_racing_claims_one_wins(table, discord):
    award_points(table)
    receiver, barrier = table.campaign.webhook.pk, Barrier(6, timeout=60)

    def after_all_have_read(execute, sql, *arguments):
        if sql.startswith("UPDATE"):
            barrier.wait()
        return execute(sql, *arguments)

    def claim(_):
        try:
            with connection.execute_wrapper(after_all_have_read):
                return outbox.claim(receiver)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(claim, range(6))).count(None) == 5


@with_threads
def test_several_workers_send_each_message_once_in_order(table, discord):
    news = [award_points(table, points) for points in range(1, 13)]

    with running_worker(), running_worker(), running_worker():
        eventually(lambda: not Message.objects.exists())

    assert discord.first_lines == news


@with_threads
def test_a_receiver_that_hangs_holds_up_no_page_and_no_other_receiver(table, discord, mail, settings):
    ask_for_email(table.gm)
    discord.awake.clear()
    news = award_points(table)
    with Discord() as other, running_worker():
        eventually(lambda: discord.paths)
        settings.WEBHOOK_HOSTS = [discord.host, other.host]
        campaign = start_campaign(gm=table.gm.user, name="Another", game="c22")
        webhooks.connect(campaign=campaign, gm=table.gm.user, url=other.url)
        webhooks.send_test(campaign=campaign, gm=table.gm.user)
        table.player.propose(*talent_advancement())

        eventually(lambda: other.posts and mail.emails)
        assert discord.posts == []
        discord.awake.set()

    assert discord.first_lines == [news]


@with_threads
def test_the_worker_outlives_a_database_that_fails_for_a_while(table, discord, caplog):
    news = award_points(table)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE notices_message RENAME TO away")
        with running_worker():
            try:
                eventually(lambda: "Can't read the outbox" in caplog.text)
            finally:
                cursor.execute("ALTER TABLE away RENAME TO notices_message")
            eventually(lambda: discord.posts)

    assert discord.first_lines == [news]
