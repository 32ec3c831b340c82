"""A player imports a character, and the GM accepts it."""

from zipfile import is_zipfile

import pytest

from tests.browser.person import LAPTOP
from tests.server import ROOT

ZOE = ROOT / "tests" / "formats" / "character-1.json"


@pytest.mark.slow
def test_a_character_comes_in_from_a_file(table_site):
    gm, campaign, link = table_site.start_campaign("Ron D6", LAPTOP)
    player = table_site.join(link, "pat")

    player.tap("From a file")
    player.fill("Or paste its text", "{oops")
    player.tap("Import")
    player.sees("This isn't JSON", "line 1, column 2")
    player.check()
    player.fill("Or paste its text", "")
    player.page.get_by_label("Character file").set_input_files(ZOE)
    player.tap("Import")
    player.sees("history of 6 entries", "changed during its history")
    player.check()

    gm.open("/queue/")
    gm.check()
    gm.tap("Accept")
    player.tap("History")
    player.sees("Joined the campaign, with a history from a file", "The file says")
    player.check()

    gm.open(f"{campaign}settings/")
    gm.check()
    with gm.page.expect_download() as download:
        gm.control("Download the campaign").click()
    assert download.value.suggested_filename == "first-evening.zip"

    # On an iPhone's home screen, only a file that the page has fetched leaves the page where it is.
    gm.page.evaluate("navigator.standalone = true")
    with gm.page.expect_download() as download:
        gm.control("Download the campaign").click()
    assert (download.value.suggested_filename, download.value.url[:5]) == ("first-evening.zip", "blob:")
    assert is_zipfile(download.value.path())
