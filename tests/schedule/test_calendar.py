"""Each person's calendar feed, fetched and parsed as a calendar app would."""

from datetime import timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from campaigns.campaign.operations import start_campaign
from campaigns.characters.models import Character
from campaigns.deletion.accounts import delete_account
from campaigns.deletion.operations import set_archived
from campaigns.membership.joining import remove_seat
from campaigns.players.models import User
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.planning import cancel
from tests.schedule.evenings import edit, evening, make_large, plan, typed
from tests.site.table import PASSWORD


def address_on(page):
    return page.soup.select_one("#link")["value"]


def subscribe(person):
    return address_on(person.open("/accounts/").follow("Your calendar").press("Get my calendar address"))


def events_at(address):
    return Calendar.from_ical(Client().get(address).content).events


def titles_at(address):
    return [each["summary"].replace("The Cinder Run: ", "") for each in events_at(address)]


def test_a_game_session_is_in_the_feed_with_its_text_whole_and_no_secret(table):
    Character.objects.update(is_private=True)
    place = r"The Crown; 1, Quay St\North\nook, https://example.org/?q=1%2C2"
    pitch = f"Rope, oil; “dice” 🎲\nEND:VEVENT\n\n{'Très long. ' * 20}Ask [[Old Marta|the innkeeper]]."
    planned = plan(table, title="Salt, ash", place=place, pitch=pitch, gm_notes="The mole.", hours=3)
    table.player.open(planned).press("Yes")
    plan(table, 8, 9, title="No date yet")
    address = subscribe(table.other)

    [event] = events_at(address)

    link = f"http://testserver{planned.get_absolute_url()}"
    assert (event["summary"], event["status"]) == ("The Cinder Run: Salt, ash", "CONFIRMED")
    assert (event.start, event.end) == (evening(7), evening(7) + timedelta(hours=3))
    assert (event["location"], event["url"]) == (place, link)
    assert event["description"] == f"{pitch.partition('[[')[0]}the innkeeper.\n\n{link}"
    text = event.to_ical().decode().replace("\r\n ", "")
    assert f"DTSTART:{evening(7):%Y%m%d}T190000Z" in text
    assert "mole" not in text
    assert "Vesna" not in text


def test_an_app_needs_no_cookies_and_may_ask_for_the_head(table):
    address = subscribe(table.player)

    for response in (Client().get(address), Client().head(address)):
        assert (response.status_code, response["Content-Type"]) == (200, "text/calendar; charset=utf-8")
        assert not response.cookies
        assert "no-store" in response["Cache-Control"]
    link = table.player.open("/accounts/calendar/").find("a", "Open in my calendar app")
    assert link["href"] == address.replace("http:", "webcal:")


def test_an_event_stays_the_same_one_when_it_is_moved_and_cancelled(table):
    planned, address = plan(table, title="Crypt"), subscribe(table.player)
    [first] = events_at(address)

    edit(table, planned, starts_at=typed(evening(9)))
    [moved] = events_at(address)
    cancel(planned=planned, gm=table.gm.user)
    [cancelled] = events_at(subscribe(table.other))

    assert first["uid"] == moved["uid"] == cancelled["uid"]
    assert first["sequence"] < moved["sequence"] < cancelled["sequence"]
    assert (moved.start, cancelled["status"]) == (evening(9), "CANCELLED")
    assert titles_at(address) == ["[Cancelled] Crypt"]


def test_the_feed_follows_a_players_answers_in_a_small_campaign_and_a_large_one(table):
    for days, reply in enumerate(("Yes", "Maybe", "No"), 2):
        table.player.open(plan(table, days, title=reply)).press(reply)
    full = plan(table, 5, title="Full", places=1)
    table.other.open(full).press("Yes")
    table.player.open(full).press("Waitlist")
    plan(table, 6, title="Unanswered")
    address, answered = subscribe(table.player), ["Yes", "[Maybe] Maybe", "[Waiting list] Full"]

    assert titles_at(address) == [*answered, "Unanswered"]
    assert [each["status"] for each in events_at(address)][:3] == ["CONFIRMED", "TENTATIVE", "TENTATIVE"]
    assert len({each["uid"] for each in events_at(address)}) == 4

    make_large(table)
    assert titles_at(address) == answered
    assert titles_at(subscribe(table.gm)) == ["Yes", "Maybe", "No", "Full", "Unanswered"]


def test_the_feed_has_recent_evenings_and_every_campaign_that_one_is_in(table):
    for title, days in (("Long ago", -100), ("Last month", -30), ("Next", 7)):
        PlannedGameSession.objects.filter(pk=plan(table, title=title).pk).update(starts_at=evening(days))
    own = start_campaign(gm=table.player.user, name="Ash", game="c22")
    own.planned_game_sessions.create(title="Embers", starts_at=evening(8))
    address = subscribe(table.player)
    assert titles_at(address) == ["Last month", "Next", "Ash: Embers"]

    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)
    assert titles_at(address) == ["Last month", "Ash: Embers"]

    remove_seat(seat=table.campaign.seats.get(user=table.player.user), actor=table.player.user)
    assert titles_at(address) == ["Ash: Embers"]


def test_an_address_stays_until_it_is_renewed_or_switched_off(table):
    left_open = table.player.open("/accounts/calendar/")
    old = subscribe(table.player)
    page = left_open.press("Get my calendar address")
    assert address_on(page) == old

    page = page.press("Renew")
    new = address_on(page)
    assert [Client().get(each).status_code for each in (old, new)] == [404, 200]

    assert "Get my calendar address" in page.press("Switch it off")
    assert Client().get(new).status_code == 404


@pytest.mark.parametrize("what", ["new password", "inactive", "deleted"])
def test_an_address_stops_with_its_account_or_its_password(table, what):
    address, others = subscribe(table.player), subscribe(table.other)

    if what == "new password":
        page = table.player.open("/accounts/password/change/")
        assert "This stops your calendar" in page
        page.press(
            "Change password", oldpassword=PASSWORD, password1="a new staple", password2="a new staple"
        )
    elif what == "inactive":
        User.objects.filter(username="pat").update(is_active=False)
    else:
        delete_account(user=table.player.user)

    assert [Client().get(each).status_code for each in (address, others)] == [404, 200]
