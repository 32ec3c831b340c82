"""A character that is half made, with its dice and what is typed for it, when people and campaigns go."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from campaigns.approvals.models import Proposal
from campaigns.characters.models import Character, KeptRoll
from campaigns.deletion.accounts import delete_account
from campaigns.deletion.operations import delete_campaign, set_archived
from tests.game_editor.stages import enter, reload, start

pytestmark = pytest.mark.django_db

GAME = """
title = "Rolled"
groups.Abilities = { names = ["Might", "Wits"] }
groups.Skills = { names = ["Climb", "Swim"] }
[[creation]]
title = "Abilities"
stats = ["Abilities"]
roll = "3d6"
[[creation]]
title = "Skills"
stats = ["Skills"]
spreads = [[2, 1]]
"""


@pytest.fixture
def half_made():
    """Return a table, and the page of a character with rolled abilities and half-dealt skills."""
    table, page = start(GAME)
    return table, enter(page.press("Roll the dice").press("Next"), "Back", Climb=2).press("Next")


def stored():
    return [list(model.objects.values()) for model in (Character, Proposal, KeptRoll)]


def test_my_data_has_its_dice_and_what_is_half_dealt(half_made):
    table, _ = half_made

    files = ZipFile(BytesIO(table.player.client.get("/accounts/export/").getvalue()))

    [dice], [draft] = (json.loads(files.read(name)) for name in ("kept_dice.json", "proposals.json"))
    assert (dice["character"], dice["dice"]) == (table.player.character.name, "site")
    assert dice["step"]["rolls"] == draft["steps"][0]["rolls"]
    assert "2" in draft["workings"]["skills"].values()
    assert len([name for name in files.namelist() if name.startswith("characters/")]) == 1


def test_archiving_keeps_it_as_it_is(half_made):
    table, page = half_made
    before = stored()

    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)
    page.press("Back")
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=False)

    assert stored() == before
    assert reload(page).url == page.url


def test_deleting_my_account_deletes_its_draft_and_leaves_it_to_the_gm(half_made):
    table, page = half_made

    delete_account(user=table.player.user)

    assert not Proposal.objects.exists()
    assert table.gm.open(page.url).url == page.url


def test_deleting_its_campaign_leaves_nothing(half_made):
    table, _ = half_made

    delete_campaign(campaign=table.campaign, gm=table.gm.user)

    assert stored() == [[], [], []]
