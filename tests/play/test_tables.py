"""Two tables that play at once: each one's screen, resets and rolls."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.campaign.models import Role
from campaigns.play import table_rolls
from campaigns.play.marks import change_mark, find_mark
from campaigns.play.recording import RollOptions
from campaigns.play.typed_rolls import roll_formula
from campaigns.schedule.models import Reply
from tests.play.tracks_game import GAME, add_wagon
from tests.site.pages import text_of
from tests.site.table import Table


def plan(gm, title, *players, starts_in=timedelta(minutes=-10), **details):
    campaign = gm.table.campaign
    planned = campaign.planned_game_sessions.create(
        gm=gm.user, title=title, starts_at=timezone.now() + starts_in, **details
    )
    for each in players:
        seat = campaign.seats.get(user=each.user)
        planned.answers.create(seat=seat, character=each.character, reply=Reply.YES)
    return planned


@pytest.fixture
def club(db):
    """Return a club where gail runs the Crypt for Vesna, and hal the Tower for Oru. Quinn is at neither."""
    club = Table.playing(GAME)
    club.hal, club.quiet = club.seat("hal", Role.GM), club.seat("quiet")
    for person, name in ((club.player, "Vesna"), (club.other, "Oru"), (club.quiet, "Quinn")):
        club.accept(person, name)
    club.crypt = plan(club.gm, "The Crypt", club.player, gm_notes="The bell is a mimic.")
    club.tower = plan(club.hal, "The Tower", club.other)
    return club


def screen(club):
    return club.gm.open(club.url("table_screen", club.crypt.pk))


def columns(page):
    return [text_of(each) for each in page.soup.select(".screen-grid thead a")]


def hit_points(person):
    return find_mark(person.character, "hit_points").value


def hurt(*people):
    for each in people:
        change_mark(character=each.character, actor=each.user, key="hit_points", to=3)


def roll(person, label, character=None):
    options = RollOptions(label=label)
    return roll_formula(
        campaign=person.table.campaign, actor=person.user, formula="d6", character=character, options=options
    )


def everyone_rolls(club):
    roll(club.gm, "by-gail")
    roll(club.player, "by-vesna", club.player.character)
    roll(club.quiet, "by-quinn", club.quiet.character)
    roll(club.hal, "by-hal")
    roll(club.other, "by-oru", club.other.character)


def news_for(page):
    """Ask for events as live.js would for this page."""
    script, log = page.soup.select_one("[data-seen-changes]"), page.soup.select_one("[data-rolls]")
    query = {name: script[f"data-{name}"] for name in ("campaign", "character", "table", "played")}
    query |= {"seen": script["data-seen-changes"], "after": log["data-after"]}
    return page.client.get("/events/", query).content.decode()


def rollers(text):
    return {name for name in ("gail", "vesna", "quinn", "hal", "oru") if f"by-{name}" in text}


def test_a_tables_screen_is_for_those_who_said_yes_even_days_ahead(club):
    club.crypt.starts_at += timedelta(days=5)
    club.crypt.save()
    club.crypt.answers.create(character=club.quiet.character, reply=Reply.WAITING)
    add_wagon(club)
    hurt(club.player, club.other)

    page = screen(club)

    assert columns(page) == ["Vesna", "Old Bess"]
    assert text_of(page.soup.select_one("#hurt")) == "Hurt Vesna Hit points 3/12"
    assert "The Crypt" in page
    assert "The bell is a mimic." in page
    assert page.follow("Who is coming").url == club.crypt.get_absolute_url()
    assert page.follow("Close it out").url == club.url("close_out_planned", club.crypt.pk)
    assert columns(page.follow("All characters")) == ["Oru", "Quinn", "Vesna", "Old Bess"]


def test_a_screen_with_nobody_coming_says_what_to_do(club):
    club.crypt.answers.all().delete()

    assert "once their player says yes" in screen(club)


def test_marks_clocks_and_resets_come_back_to_the_tables_screen_and_leave_the_other_table_alone(club):
    hurt(club.player, club.other)
    club.campaign.clocks.create(name="Alarm", show="clock", maximum=4, position=0)
    page = screen(club).follow("Hit points")

    assert page.press("Vesna's Hit points: add").url == page.url
    assert page.press("Alarm: add").url == page.url
    assert hit_points(club.player) == 4
    assert page.press("Long rest for the table").url == screen(club).url
    assert (hit_points(club.player), hit_points(club.other)) == (12, 3)


def test_a_mark_leads_back_only_to_a_screen(club):
    page = screen(club).follow("Hit points").press("Vesna's Hit points: subtract", on_screen="/accounts/")

    assert page.url == club.url("screen")


def test_a_screen_has_only_what_its_own_tables_draws_earned(cards):
    cards.accept(cards.other, "Oru", deck=["2C", "9C", "JH", "BJ", "RJ"])
    planned = plan(cards.gm, "The Heist", cards.player)
    for person in (cards.player, cards.other):
        person.roll("Strength", 4)

    page = cards.gm.open(cards.url("table_screen", planned.pk))

    assert "Oru" not in text_of(page.soup.select_one("#earned"))
    assert page.press("Confirm Samson's draw").url == page.url


@pytest.mark.postgres
def test_each_table_sees_its_own_rolls_and_those_of_someone_who_did_not_answer(club):
    crypt, tower = {"gail", "vesna", "quinn"}, {"hal", "oru", "quinn"}
    readers = [
        (lambda: screen(club), crypt),
        (lambda: club.player.open(club.url("rolls")), crypt | tower),
    ]
    already_open = [open_page() for open_page, _ in readers]
    sheets = [each.open(club.player.character) for each in (club.player, club.other, club.hal, club.quiet)]

    everyone_rolls(club)

    for (open_page, expected), page in zip(readers, already_open, strict=True):
        assert rollers(open_page().text) == rollers(news_for(page)) == expected
    assert [rollers(news_for(each)) for each in sheets] == [crypt, tower, tower, crypt | tower]
    assert rollers(text_of(club.player.page("character").soup.select_one("#table-rolls"))) == {"quinn"}


def test_a_formula_rolled_on_a_screen_is_answered_with_that_tables_rolls(club):
    roll(club.hal, "by-hal")
    request = screen(club).request_for("Roll", formula="d6", label="by-gail")

    answer = club.gm.post(*request, headers={"HX-Request": "true", "HX-Target": "latest-rolls"})

    assert rollers(answer.text) == {"gail"}


@pytest.mark.parametrize(
    "change",
    [{"is_cancelled": True}, {"starts_at": timezone.now() + timedelta(days=2)}, {"starts_at": None}, {}],
    ids=["cancelled", "on another day", "undated", "the same GM's"],
)
def test_no_roll_is_left_out_unless_another_gms_table_is_playing(club, change):
    club.campaign.planned_game_sessions.filter(pk=club.tower.pk).update(**change or {"gm": club.gm.user})

    sheet = club.player.page("character")

    everyone_rolls(club)

    assert len(rollers(screen(club).text)) == len(rollers(news_for(sheet))) == 5


@pytest.mark.postgres
def test_in_a_large_campaign_a_screen_has_only_its_own_rolls(club, monkeypatch):
    monkeypatch.setattr(table_rolls, "LARGE_PARTY", 2)
    # Someone who said yes with no character brings the one that they have now.
    club.crypt.answers.update(character=None)
    page = screen(club)

    everyone_rolls(club)

    assert rollers(screen(club).text) == rollers(news_for(page)) == {"gail", "vesna"}


def test_a_mark_at_one_table_does_not_refresh_the_others_screen(club):
    page = screen(club)

    hurt(club.other)
    assert news_for(page) == ""

    hurt(club.player)
    assert "changed" in news_for(page)
