"""Error and rate limit pages, from real servers."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP, PHONE
from tests.server import Server, environment, with_tables

pytestmark = pytest.mark.slow


def status_of(server, path):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def test_two_servers_share_one_limit(tmp_path):
    second_folder = tmp_path / "second"
    second_folder.mkdir()
    with_tables(tmp_path)
    with Server(tmp_path) as first, Server(second_folder, settings=environment(first.data)) as second:
        statuses = [status_of(server, "/join/guess/") for server in (first, second) * 31]

    assert statuses == [404] * 60 + [429] * 2


def test_refusals_say_what_to_do(table_site, tmp_path):
    gm, campaign, _ = table_site.start_campaign("Ron D6", PHONE)
    large = tmp_path / "large.json"
    large.write_bytes(bytes(40_000_000))

    gm.open(f"{campaign}characters/import/")
    gm.fill("Character's name", "Vesna")
    gm.page.get_by_label("Character file").set_input_files(large)
    gm.tap("Import")
    gm.sees("A file here may have at most 10 MB")
    gm.check()
    gm.page.go_back()
    assert gm.page.get_by_label("Character's name").input_value() == "Vesna"

    for url, text_of in (("/?a=%00", "NUL character"), ("/nowhere/", "no such page")):
        gm.open(url)
        gm.sees(text_of)
        gm.check()

    guesser = table_site.visitor()
    guesser.open("/")
    guesser.fill("Username", "gail")
    for _ in range(11):
        guesser.fill("Password", "a guess")
        guesser.tap("Sign in")
    guesser.sees("too many wrong passwords")
    guesser.check()
    guesser.page.set_viewport_size(LAPTOP)
    guesser.check()

    # Chromium logs each of these statuses.
    assert all("status of 4" in error for error in table_site.errors)
    table_site.errors.clear()


def test_a_form_left_open_in_an_archived_campaign_says_why_and_keeps_what_was_typed(demo_site):
    gm, player = demo_site.sign_in("gm"), demo_site.sign_in("player1")
    player.tap("Vesna Kade", "Level up", "Advance to", "Talent", "Something else")
    player.fill("Talent", "Patron")
    gm.open("/campaigns/1/archive/")
    gm.tap("Archive the campaign")

    player.tap("Add this talent")

    expect(player.page.get_by_role("alert")).to_contain_text("This campaign is archived")
    expect(player.page.get_by_label("Talent", exact=True)).to_have_value("Patron")
    player.check()
    assert all("403" in error for error in demo_site.errors)
    demo_site.errors.clear()
