"""A campaign is archived, its player leaves for good, and its GM deletes what is left."""

import pytest

from tests.browser.person import LAPTOP, PASSWORD


@pytest.mark.slow
def test_the_end_of_a_campaign(table_site):
    gm, campaign, link = table_site.start_campaign("Ron D6", LAPTOP)
    player = table_site.join(link, "pat")
    player.fill("Character's name", "Vesna")
    player.tap("Begin", "Review", "Send to the GM")
    gm.open("/queue/")
    gm.tap("Accept")

    gm.open(f"{campaign}settings/")
    gm.tap("Archive or delete")
    gm.check()
    gm.tap("Archive the campaign")
    gm.check()
    player.sees("This campaign is archived")
    player.check()
    gm.open("/accounts/delete/")
    gm.sees("Before you can go")
    gm.check()

    player.open("/accounts/")
    player.check()
    player.tap("Delete my account")
    with player.page.expect_download() as download:
        player.control("Download my data").click()
    assert download.value.suggested_filename == "levelbook-pat.zip"
    player.check()
    player.fill("Password", PASSWORD)
    player.tap("Delete for good")
    player.sees("Your account was deleted")

    gm.open(campaign)
    gm.tap("Manage", "Bring the campaign back", "Vesna", "Details", "Delete Vesna")
    gm.check()
    gm.fill("Type “Vesna” to confirm", "Vesna")
    gm.tap("Delete for good")
    gm.sees("Vesna was deleted")
