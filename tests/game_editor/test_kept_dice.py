"""Dice that have fallen are kept, even if their result is refused."""

from uuid import uuid4

import pytest

from campaigns.advancement import dice
from campaigns.campaign.models import Campaign
from campaigns.characters.models import KeptRoll
from campaigns.notices.operations import notices_of
from rules.engine.refusals import Refusal
from tests.api.script import Script
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.postgres

# With a d1000, only the lowest and the highest face pass the check, until the GM gives some Luck.
GAME = """
title = "Wayfarers"
points.XP.start = 10
groups.Grit = { raise = { cost = { XP = 3 }, by = "1d1000" } }
groups.Luck = { start = 0 }
groups.Wits = { raise = { cost = { XP = 1 } } }
checks = [{ requires = "OR(Grit < 2, Grit = 1000, Luck)", otherwise = "That takes Luck." }]
"""
HELD = """
title = "Wayfarers"
points.XP.start = 10
groups.Grit = { raise = { cost = { XP = 3 }, by = "1d6" } }
groups.Oath = { raise = { requires = "Grit <> 3", approval = true } }
"""
GRIT = step("raise", name="Grit")


@pytest.fixture(autouse=True)
def faces(monkeypatch):
    """Have the site's dice show 3, then 4, and so on."""
    below = iter(range(2, 1000))
    monkeypatch.setattr(dice.secrets, "randbelow", lambda sides: next(below))


def playing(game):
    table = Table.playing(game)
    table.accept(table.player)
    return table


@pytest.fixture
def table(db):
    return playing(GAME)


def choose(table):
    return table.player.page("level_up").follow("Roll: Grit")


def give_luck(table):
    table.gm.award(table.player.character, step("set", name="Luck", to=1))


def test_a_roll_that_breaks_a_check_is_kept_until_the_sheet_allows_it(table):
    form, other_tab = choose(table), choose(table)

    refused = form.press("Roll the dice", story="A hard winter.")

    assert "Raise Grit, rolling 3: that isn't allowed now. That takes Luck. These dice are kept." in refused
    assert "rolling 3: that isn't allowed" in other_tab.press("Roll the dice")
    assert refused.value("story") == "A hard winter."
    assert "rolling 3: that isn't allowed" in refused.press("Use the same dice")
    assert table.player.sheet.points == {"XP": 10}

    give_luck(table)
    choose(table).press("Use the same dice")

    assert (table.player.sheet.stats["Grit"], table.player.sheet.points) == (3, {"XP": 7})
    assert "rolled by the site" in table.player.page("history")


def test_so_is_one_that_breaks_a_waiting_proposal(db):
    table = playing(HELD)
    proposal = table.player.propose(step("raise", name="Oath"))

    assert "A waiting proposal needs" in choose(table).press("Roll the dice")
    table.gm.approve(proposal)
    choose(table).press("Use the same dice")

    assert table.player.sheet.stats == {"Grit": 3, "Oath": 1}


def test_the_gm_is_told_the_dice_once_and_can_grant_a_fresh_roll(table):
    choose(table).press("Roll the dice").press("Use the same dice")

    [notice] = notices_of(table.gm.user)
    assert "Raise Grit, rolling 3. That takes Luck." in notice.text
    page = table.gm.open(notice.url)
    assert "Raise Grit, rolling 3" in page
    page.press("Grant a fresh roll")

    assert "rolling 4" in choose(table).press("Roll the dice")


def test_the_api_keeps_them_too_and_leaves_the_key_unused(table):
    script, character = Script.of(table.player), table.player.character

    def roll():
        version = table.player.character.version
        return script.post(f"/characters/{character.pk}/roll", key="one", step=GRIT, version=version)

    for answer in (roll(), roll()):
        assert (answer["code"], "rolling 3" in answer["message"]) == ("refused", True)
    give_luck(table)
    roll()

    assert table.player.sheet.stats["Grit"] == 3


def test_real_dice_that_are_refused_cannot_be_traded_for_the_sites(table):
    Campaign.objects.update(real_dice=True)
    form, other_tab = choose(table), choose(table)

    form.press("Record my dice", {"die-grit_1": "50"})

    assert "rolling 50" in other_tab.press("Roll the dice")
    give_luck(table)
    choose(table).press("Use the same dice")
    assert "real dice, typed in" in table.player.page("history")


def test_real_dice_are_not_kept_if_no_face_could_have_served(db):
    table = playing(HELD.replace('requires = "Grit <> 3"', "cost = { XP = 10 }"))
    Campaign.objects.update(real_dice=True)
    table.player.propose(step("raise", name="Oath"))
    character = table.player.character

    with pytest.raises(Refusal, match="A waiting proposal needs"):
        dice.roll(
            character=character,
            author=table.player.user,
            step_type=table.campaign.system.rules.rolls["raise"],
            choices=GRIT,
            faces={"grit_1": 2},
            seen=character.version,
            idempotency_key=uuid4(),
        )
    assert not KeptRoll.objects.exists()


def test_a_refused_roll_ends_the_time_for_taking_back(table):
    table.player.submit(step("raise", name="Wits"))
    assert "Take it back" in table.player.page("character")

    choose(table).press("Roll the dice")

    assert "Take it back" not in table.player.page("character")


def test_a_roll_at_the_table_that_its_faces_take_past_the_limit_stands(db):
    table = playing('title = "Swarm"\ngroups.Bees = { start = 2, roll = "((score)d100)d6" }')

    result = table.player.roll("Bees", 90, 80).result

    assert (len(result.dice), "cut down" in result.notes[0]) == (100, True)
