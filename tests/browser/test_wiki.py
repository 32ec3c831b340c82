"""A secret page, from the recap that links to it until it is revealed."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP

pytestmark = pytest.mark.slow


def test_a_recap_links_to_a_secret_page_that_shows_no_trace_until_it_is_revealed(table_site, table):
    recap = table.close_out(recap="We lodged with [[Old Marta|the innkeeper]].").url
    gm = table_site.open_as(table.gm, recap, LAPTOP)
    gm.tap("the innkeeper", "Write this page")
    gm.tick("Secret page")
    gm.fill("Text", "She spies for the duke.")
    gm.fill("Secret part", "She is his mother.")
    gm.fill("Tags", "spies")
    gm.check()
    gm.tap("Save the page")
    gm.sees("Only GMs know of this page.")
    gm.check()

    player = table_site.open_as(table.player, recap)
    player.tap("the innkeeper")
    player.sees("There is no page of this name yet.")
    player.tap("See all pages")
    player.sees("Anyone in it can write one")
    expect(player.main).not_to_contain_text("spies")

    gm.tap("Reveal the page to the party")

    expect(player.page.locator(".page-list")).to_contain_text("Old Marta")
    player.check()
    player.open(recap)
    player.tap("the innkeeper")
    player.sees("She spies for the duke.")
    expect(player.main).not_to_contain_text("mother")
    player.check()
    player.tap("Notices")
    player.sees("gail revealed a page: Old Marta.")
