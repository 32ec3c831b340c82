"""An open page hears its news over a poor connection, and stops showing what its reader may no longer see."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.browser.tunnel import tunnel_to
from tests.play.test_log import roll_d6
from tests.site.table import Table

pytestmark = pytest.mark.slow


@pytest.fixture
def table(table_site):
    yield Table.ron_d6()
    # Chromium logs each page that is refused.
    table_site.errors[:] = [each for each in table_site.errors if not re.search("status of 40[34]", each)]


@pytest.fixture
def tunnel(table_site):
    with tunnel_to(table_site.server) as tunnel:
        yield tunnel
        for context in table_site.contexts:
            context.close()


def open_through(tunnel, person, path):
    person.open(tunnel.url + path)
    while not tunnel.is_waiting_for_news:
        person.page.wait_for_timeout(50)


def test_rolls_come_through_a_tunnel_that_holds_answers_back(table_site, table, tunnel):
    gm = table_site.open_as(table.gm, "/accounts/")
    open_through(tunnel, gm, table.url("rolls"))

    for label in ("Sneaking in", "Running away"):
        roll_d6(table.player, label)
        gm.sees(label)


def test_a_page_asks_for_a_stream_once_it_has_seen_that_nothing_holds_answers_back(table_site, table):
    gm = table_site.open_as(table.gm, "/accounts/")
    with gm.page.expect_response("**/events/*"):
        gm.open(table.url("rolls"))
    gm.page.wait_for_timeout(2000)

    with gm.page.expect_request(re.compile("stream=1")):
        roll_d6(table.player)
    roll_d6(table.player, "Running away")

    gm.sees("Running away")


def test_a_page_whose_connection_dies_in_silence_catches_up(table_site, table, tunnel):
    gm = table_site.open_as(table.gm, "/accounts/")
    gm.page.clock.install()
    open_through(tunnel, gm, table.url("rolls"))
    tunnel.go_silent()
    roll_d6(table.player, "Sneaking in")

    gm.page.clock.fast_forward(30_000)

    gm.sees("Sneaking in")


def test_seven_windows_of_one_browser_all_load_and_hear_a_roll(table_site, table):
    gm = table_site.open_as(table.gm, table.url("rolls"))
    windows = [gm.page.context.new_page() for _ in range(6)]
    for window in windows:
        window.goto(table.url("rolls"), timeout=15_000)

    gm.fill("Formula", "1d1+76")
    gm.page.keyboard.press("Enter")

    for window in windows:
        expect(window.locator("[data-rolls]")).to_contain_text("1d1+76")


def test_a_removed_players_page_drops_the_party_and_keeps_what_they_typed(table_site, table):
    table.player.roll("Agility")
    player = table_site.open_as(table.other, table.url("rolls"), LAPTOP)
    player.sees("Vesna")
    player.fill("Formula", "3d6+41")

    table.gm.post(table.url("remove_seat", table.campaign.seats.get(user=table.other.user).pk))

    player.sees("There's no such page")
    assert "Vesna" not in player.page.content()
    assert table.campaign.name not in player.page.content()
    expect(player.page.get_by_role("alert")).to_contain_text("3d6+41")
    player.check()


def test_a_sheet_that_is_made_private_leaves_the_others_screens(table_site, table):
    other = table_site.open_as(table.other, table.player.character)

    table.player.page("character_details").press("Save", is_private="on")

    other.sees("There's no such page")
    assert "Vesna" not in other.page.content()


def test_signing_out_in_one_window_takes_the_others_to_the_sign_in_page(table_site, table):
    gm = table_site.open_as(table.gm, table.url("screen"))

    table.gm.client.logout()
    roll_d6(table.player)

    expect(gm.page).to_have_url(re.compile(r"/accounts/login/\?next="))
    assert "Vesna" not in gm.page.content()
