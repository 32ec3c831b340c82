"""A GM plans game sessions, repeats them, moves them and cancels them."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from campaigns.campaign.models import Role
from campaigns.notices.models import Message, Webhook
from campaigns.players.models import User
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.repeats import PLANNED_AHEAD
from campaigns.schedule.times import time_in_words
from tests.schedule.evenings import edit, evening, news, plan, plan_form, replies, typed

LONDON = ZoneInfo("Europe/London")


def lives_in(person, zone):
    User.objects.filter(pk=person.user.pk).update(time_zone=zone)


@pytest.fixture
def in_march(monkeypatch):
    """Stop the clock on 1 March 2027. New York's clocks change on the 14th, and London's on the 28th."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 1, 12, tzinfo=UTC))


def starts(table):
    plans = table.campaign.planned_game_sessions.open().soonest_first()
    return [f"{each.starts_at.astimezone(LONDON):%a %d %b %H:%M}" for each in plans]


def test_a_plan_heads_the_campaigns_page_and_the_home_page_without_its_notes(table):
    Webhook.objects.create(campaign=table.campaign, url="https://discord.com/api/webhooks/1/unsent")
    planned = plan(
        table,
        title="The <b>Crypt</b>",
        place="https://meet.example/x",
        pitch="*Bring rope.*",
        gm_notes="A mimic.",
    )

    for url in (table.url("campaign"), "/", table.url("schedule"), planned.get_absolute_url()):
        page = table.player.open(url)
        assert "The <b>Crypt</b>" in page
        assert "19:00 UTC" in page
        assert page.soup.select_one(".plan em").text == "Bring rope."
        assert page.find(".plan a", "https://meet")["href"] == "https://meet.example/x"
        assert b"mimic" not in page.html
    assert "A mimic." in table.gm.open(planned)
    details = f"The <b>Crypt</b>, {time_in_words(evening(7), ZoneInfo('UTC'))}."
    assert news(table.other) == [f"gail planned a game session: {details}"]
    assert Message.objects.get().text == f"A GM planned a game session: {details}"


def test_a_weekly_evening_keeps_its_gms_time_across_changes_of_the_clocks(in_march, table):
    lives_in(table.gm, "Europe/London")
    lives_in(table.player, "America/New_York")
    lives_in(table.other, "Asia/Kathmandu")

    plan(table, starts_at="2027-03-11T19:00", weeks_apart="1")

    assert starts(table) == [
        f"Thu {day} 19:00" for day in ("11 Mar", "18 Mar", "25 Mar", "01 Apr", "08 Apr", "15 Apr")
    ]
    in_new_york = [each.text for each in table.player.open(table.url("schedule")).soup.select(".plan time")]
    assert in_new_york[:4] == [
        "Thursday 11 March, 14:00 EST",
        "Thursday 18 March, 15:00 EDT",
        "Thursday 25 March, 15:00 EDT",
        "Thursday 1 April, 14:00 EDT",
    ]
    assert news(table.other) == [
        "gail planned a game session for every week: Friday 12 March, 00:45 UTC+0545."
    ]


def test_one_evening_of_a_series_moves_alone_or_with_the_later_ones(in_march, table):
    lives_in(table.gm, "Europe/London")
    first = plan(table, starts_at="2027-03-11T19:00", weeks_apart="2", place="Gail's", gm_notes="A mimic.")
    second = first.series.planned.order_by("pk")[1]

    edit(table, first, starts_at="2027-03-13T14:00", place="The pub")
    edit(table, second, starts_at="2027-03-26T18:30", title="Act two", with_later="on")
    table.gm.open(first).follow("Cancel it").press("Cancel it")

    assert starts(table) == [
        f"Fri {day} 18:30" for day in ("26 Mar", "09 Apr", "23 Apr", "07 May", "21 May", "04 Jun")
    ]
    later = PlannedGameSession.objects.open()
    assert set(later.values_list("title", "place", "gm_notes")) == {("Act two", "Gail's", "")}
    assert news(table.player)[-2:] == [
        "gail moved a game session, and those after it: Act two, Friday 26 March, 18:30 UTC. "
        "It was on Thursday 25 March, 19:00 UTC.",
        "gail cancelled a game session: Saturday 13 March, 14:00 UTC.",
    ]


def test_an_evening_that_was_moved_by_itself_stays_when_the_rest_move(in_march, table):
    lives_in(table.gm, "Europe/London")
    first = plan(table, starts_at="2027-03-11T19:00", weeks_apart="1", places="2")
    table.other.open(first).press("No")
    edit(table, first.series.planned.order_by("pk")[1], starts_at="2027-03-20T15:00")
    edit(table, first, starts_at="2027-03-12T19:00")

    edit(table, first, starts_at="2027-03-10T20:00", with_later="on")

    assert starts(table)[:4] == [
        "Wed 10 Mar 20:00",
        "Sat 20 Mar 15:00",
        "Wed 24 Mar 20:00",
        "Wed 31 Mar 20:00",
    ]
    assert replies(first) == {}
    assert news(table.other)[-1].startswith("gail moved a game session, and those after it: Wednesday 10")


@pytest.mark.parametrize("way", ["putting it back on", "planning it afresh"])
def test_a_series_that_begins_again_has_no_evening_twice(table, way):
    first = plan(table, 8, weeks_apart="1")
    third = first.series.planned.order_by("pk")[2]
    cancelled = table.gm.open(third).follow("Cancel it").press("Cancel it", with_later="on", reason="Summer.")
    assert "Summer." in cancelled

    if way == "putting it back on":
        cancelled.press("Put it and the later ones back on")
    else:
        plan(table, 1, weeks_apart="1")

    times = [each.starts_at for each in PlannedGameSession.objects.open().soonest_first()]
    assert len(times) >= PLANNED_AHEAD
    assert {later - earlier for earlier, later in pairwise(times)} == {timedelta(weeks=1)}


def test_the_close_out_of_an_evening_that_is_still_to_come_says_so_and_is_dated_today(table):
    form = table.gm.open(plan(table, 60)).follow("Close it out")

    assert "Close it out only if you have played it early." in form
    assert form.value("played_on") == timezone.now().date().isoformat()


def test_a_series_goes_on_while_anyone_answers_and_stops_when_it_is_cancelled(table, monkeypatch):
    first = plan(table, 1, weeks_apart="1")
    later = timezone.now() + timedelta(days=18)
    monkeypatch.setattr(timezone, "now", lambda: later)

    table.player.open(table.url("campaign")).press("Yes")

    upcoming = list(PlannedGameSession.objects.upcoming().soonest_first())
    assert [each.starts_at - first.starts_at for each in upcoming] == [
        timedelta(weeks=3 + number) for number in range(PLANNED_AHEAD)
    ]
    assert "Not closed out yet" in table.gm.open(table.url("schedule"))

    table.gm.open(upcoming[1]).follow("Cancel it").press("Cancel it", with_later="on")
    table.player.open(table.url("campaign")).press("No")

    assert list(PlannedGameSession.objects.upcoming()) == upcoming[:1]


def test_a_cancelled_game_session_takes_no_answers_and_comes_back_whole(table):
    planned = plan(table, gm_notes="A mimic.")
    table.player.open(planned).press("Yes")
    still_open = table.other.open(table.url("campaign"))

    cancelled = table.gm.open(planned).follow("Cancel it").press("Cancel it", reason="Flu.")

    assert "This game session was cancelled." in still_open.press("Yes")
    assert not table.player.open("/").soup.select(".plan")
    assert "Flu." in table.player.open("/notices/")
    assert "A mimic." in cancelled.press("Put it back on")
    assert "Coming: pat as Vesna" in table.player.open("/")


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"starts_at": ""}, "Give a date and a time."),
        ({"starts_at": "0001-01-01T00:00"}, "That time has passed."),
        ({"starts_at": "9999-12-31T23:59"}, "That is over 2 years away."),
        ({"date0": "2026-03-11T19:00"}, "That time has passed."),
        ({"starts_at": "2027-03-28T01:30"}, "The clocks change that night"),
        ({"date0": "2027-03-12T19:00", "weeks_apart": "1"}, "can repeat once it has one date"),
        ({"places": "0"}, "greater than or equal to 1"),
    ],
)
def test_a_plan_that_is_refused_keeps_what_was_typed(in_march, table, fields, error):
    lives_in(table.gm, "Europe/London")

    page = plan_form(table).press(
        "Plan it", {"starts_at": "2027-03-11T19:00", "gm_notes": "A mimic."} | fields
    )

    assert error in page
    assert page.value("gm_notes") == "A mimic."
    assert not PlannedGameSession.objects.exists()


def test_a_time_means_what_its_form_said_though_the_gm_has_travelled(table):
    form = plan_form(table)
    lives_in(table.gm, "Asia/Tokyo")

    form.press("Plan it", starts_at=typed(evening(7)))

    assert PlannedGameSession.objects.get().starts_at == evening(7)


def test_two_gms_edits_are_both_kept_and_players_hear_nothing_of_the_notes(table):
    gus = table.seat("gus", Role.GM)
    planned = plan(table)
    gus.open(planned).press("Yes")
    form, seen = gus.open(planned).follow("Edit"), table.campaign.change_count

    edit(table, planned, gm_notes="A mimic.")
    assert table.campaign.change_count == seen
    form.press("Save", place="The pub", gm=gus.user.pk)

    planned.refresh_from_db()
    assert (planned.gm_notes, planned.place, planned.gm, planned.revision) == (
        "A mimic.",
        "The pub",
        gus.user,
        1,
    )
    assert replies(planned) == {}


def test_a_new_time_keeps_the_answers_and_refuses_one_that_was_for_the_old_time(table):
    planned = plan(table)
    table.player.open(planned).press("Yes")
    still_open = table.other.open("/")

    edit(table, planned, starts_at=typed(evening(8)))

    assert "The time has changed since you last saw it." in still_open.press("Yes")
    assert replies(planned) == {"pat": "yes"}
    assert news(table.player)[-1].startswith("gail moved a game session: ")
