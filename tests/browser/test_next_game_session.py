"""A GM offers three dates, the party answers on phones, and the chosen evening reaches a calendar."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.schedule.evenings import evening, typed
from tests.site.table import Table

pytestmark = pytest.mark.slow

BERLIN, TOKYO, LONDON = map(ZoneInfo, ("Europe/Berlin", "Asia/Tokyo", "Europe/London"))


def on_clock(moment, zone):
    local = moment.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B}"


def test_three_dates_become_one_evening_in_a_calendar(table_site):
    table = Table.ron_d6()
    dates = [datetime.combine(evening(days).date(), time(19, 30), BERLIN) for days in (7, 8, 9)]
    gm = table_site.open_as(table.gm, table.url("campaign"), LAPTOP, timezone_id=BERLIN.key)
    pat = table_site.open_as(table.player, "/", timezone_id=TOKYO.key)
    olly = table_site.open_as(table.other, "/", timezone_id=LONDON.key)

    gm.tap("Plan the next game session", "Offer other dates")
    for label, date in zip(("When", "Date 2", "Date 3"), dates, strict=True):
        gm.fill(label, typed(date))
    gm.fill("Title", "The Crypt, part two")
    gm.fill("Place or link", "Gail's flat; ring twice")
    gm.fill("Private notes", "The chest is a mimic.")
    gm.check()
    gm.tap("Plan it")
    gm.sees("You planned it")

    pat.open("/")
    pat.tap(*(f"I can make {on_clock(date, TOKYO)}" for date in dates[:2]))
    pat.check()
    olly.open(table.url("campaign"))
    olly.tap(f"I can make {on_clock(dates[1], LONDON)}")
    olly.check()
    gm.sees("2 can: pat, olly")
    gm.check()
    gm.tap(f"Choose {on_clock(dates[1], BERLIN)}")
    gm.sees("Coming: pat as Vesna, olly")
    gm.check()

    pat.sees(on_clock(dates[1], TOKYO), f"{dates[1].astimezone(TOKYO):%H:%M} JST")
    expect(pat.control("Yes")).to_have_attribute("aria-pressed", "true")
    olly.sees("18:30")
    olly.tap("Maybe")
    gm.sees("Maybe: olly")
    olly.check()

    pat.tap("Schedule")
    pat.check()
    pat.tap("Add to your calendar", "Get my calendar address")
    pat.check()
    address = pat.page.locator("input[readonly]").input_value()
    feed = table_site.visitor().page.request.get(address).text()
    [event] = Calendar.from_ical(feed).walk("VEVENT")
    assert (event.start, event["LOCATION"]) == (dates[1], "Gail's flat; ring twice")
    assert "The Crypt, part two" in event["SUMMARY"]
    assert "mimic" not in feed
