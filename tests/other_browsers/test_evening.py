"""A level-up, a roll and an approval, in Firefox and in WebKit."""

import pytest

from campaigns.play.models import Roll
from tests.other_browsers.person import LAPTOP, PHONE
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.slow

GAME = """
title = "The Heron"
points.XP = {}
groups.Attributes = { names = ["Might"], start = 2, show = "dots", roll = "(score)d6" }
groups.Talents = { list = true, names = ["Sea Legs"], raise = { cost = { XP = 5 }, approval = true } }
"""
STORY = "Three weeks aboard the Heron."


def test_a_player_levels_up_and_rolls_and_the_gm_approves(open_as):
    table = Table.playing(GAME)
    vesna = table.accept(table.player)
    table.gm.award(vesna, step("award", name="XP", times=20))
    player = open_as(table.player, vesna.get_absolute_url(), PHONE)
    gm = open_as(table.gm, table.url("screen"), LAPTOP)

    player.tap("Level up", "Take: Sea Legs", "Review")
    player.fill("The story", STORY)
    player.save_picture("level-up")
    player.assert_fields_have_boxes()
    player.assert_main_buttons_have_backgrounds()
    player.tap("Send to the GM")
    player.sees("Waiting for the GM")
    assert "Sea Legs" not in player.text("#sheet .sheet")

    player.tap("Roll Might")
    player.sees("Might", within="#dice-result")
    roll = Roll.objects.get()
    player.sees(str(roll.result.total), within=f"#rolled-{roll.pk} .roll-total")
    gm.sees(str(roll.result.total), within=f"#roll-{roll.pk} .roll-total")
    gm.save_picture("screen")

    gm.open("/queue/")
    gm.sees(STORY)
    gm.save_picture("queue")
    gm.assert_main_buttons_have_backgrounds()
    gm.tap("Approve")
    player.sees("Sea Legs", within="#sheet .sheet")
    player.save_picture("sheet")
    assert table.player.sheet.points["XP"] == 15

    for person in (player, gm):
        person.assert_no_script_failed()
