"""Each person's time zone follows their device, unless they choose one."""

from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Campaign
from campaigns.characters.access import character_for
from campaigns.players.models import User


def travel(person, zone):
    """Open the account page on a device in this zone."""
    person.client.cookies["time_zone"] = zone
    return person.open("/accounts/")


def zone_of(person):
    return person.table.campaign.seats.get(user=person.user).zone


def test_a_person_reads_in_the_campaigns_zone_until_their_own_is_known(table):
    Campaign.objects.update(time_zone="Europe/Oslo")
    assert "Each campaign's zone" in table.player.open("/accounts/")
    assert zone_of(table.player) == ZoneInfo("Europe/Oslo")

    assert "America/New York As on your device" in travel(table.player, "America/New_York")
    assert zone_of(table.player) == ZoneInfo("America/New_York")
    assert zone_of(table.other) == ZoneInfo("Europe/Oslo")


@pytest.mark.parametrize("zone", ["Asia/Calcutta", "Europe/Kiev", "Etc/GMT+5", "UTC"])
def test_the_names_that_browsers_report_are_known(table, zone):
    travel(table.player, zone)
    assert zone_of(table.player) == ZoneInfo(zone)


def test_a_device_that_names_no_zone_changes_nothing(table):
    travel(table.player, "Asia/Tokyo")
    for nonsense in ("", "undefined", "Etc/Unknown", "Europe", "localtime", "../zone.tab", "x" * 300):
        assert "Asia/Tokyo" in travel(table.player, nonsense)


def test_a_page_left_open_at_home_does_not_bring_a_traveller_back(table):
    travel(table.player, "Asia/Tokyo")
    table.player.client.cookies["time_zone"] = "Europe/London"
    assert table.player.client.get("/", headers={"X-Live": "1"}).status_code == 200
    assert zone_of(table.player) == ZoneInfo("Asia/Tokyo")


def test_a_chosen_zone_stays_until_the_person_follows_their_device_again(table):
    page = travel(table.player, "Asia/Tokyo").follow("Time zone")
    assert page.value("time_zone") == ""
    assert "Select a valid choice" in page.press("Save", time_zone="Mars/Olympus")
    page.press("Save", time_zone="Europe/London")

    page = travel(table.player, "America/Lima").follow("Time zone")
    assert (page.value("time_zone"), zone_of(table.player)) == ("Europe/London", ZoneInfo("Europe/London"))
    assert "America/Lima As on your device" in page.press("Save", time_zone="")


def test_a_campaign_cannot_follow_a_device(table):
    travel(table.gm, "UTC").follow("Time zone")
    assert "Follow my device" not in table.gm.open("/campaigns/new/")


def test_a_zone_costs_a_query_only_when_it_changes(table, django_assert_num_queries):
    def queries_in(zone):
        with CaptureQueriesContext(connection) as queries:
            travel(table.player, zone)
        return len(queries)

    usual = queries_in("")
    assert queries_in("Asia/Tokyo") > usual
    assert queries_in("Asia/Tokyo") == usual

    user = User.objects.get(pk=table.player.user.pk)
    seats = [seat_for(user, table.id), character_for(user, table.player.character.pk).seat]
    with django_assert_num_queries(0):
        assert {seat.zone for seat in seats} == {ZoneInfo("Asia/Tokyo")}
