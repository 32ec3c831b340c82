"""A stage's dice fall once, whatever the player does next, and the GM sees them."""

from itertools import count

import pytest

from campaigns.advancement import dice
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.models import KeptRoll
from campaigns.notices.operations import notices_of
from rules.games.custom.files import read_game_file
from tests.api.script import Script
from tests.game_editor.stages import bar, enter, go, reload, shown, start, tick, titles
from tests.site.making import FINISH, begin, review
from tests.steps import step

pytestmark = pytest.mark.django_db

GAME = """
title = "Rolled"
groups.Abilities = { names = ["Might", "Wits"] }
[[creation]]
title = "Abilities"
stats = ["Abilities"]
spreads = [[9, 7]]
roll = "3d6kh2"
"""
KIN = """
groups.Kin = { list = true, max = 1, names = ["Elf", "Orc"] }
choices.Kin = { count = 1, from = ["Kin"] }
[[creation]]
title = "Kin"
choices = ["Kin"]
"""
ARRANGED = f"{GAME}arrange = true\n"
ROLLED = "Abilities: Might 5 and Wits 11, with dice of (1, 2, 3) and (4, 5, 6)"
ROLLS = {"Might": [1, 2, 3], "Wits": [4, 5, 6]}
SPREAD = step("assign", stage="Abilities", values={"Might": 9, "Wits": 7})
LOADED = SPREAD | {"values": {"Might": 12, "Wits": 12}, "rolls": {"Might": [6, 6, 6], "Wits": [6, 6, 6]}}


@pytest.fixture(autouse=True)
def faces(monkeypatch):
    """Have the site's dice show 1 to 6, and then only 2s."""
    thrown = count()
    monkeypatch.setattr(dice.secrets, "randbelow", lambda sides: each if (each := next(thrown)) < 6 else 1)


def roll(page):
    return page.press("Dice").press("Roll the dice")


def totals(page):
    return [each.text for each in page.soup.select(".stat-total")]


def notices(person):
    return " ".join(each.text for each in notices_of(person.user))


def test_the_dice_fall_once_close_the_other_ways_and_are_in_the_history():
    table, page = start(GAME)
    before = enter(page, "Dice", Might=9, Wits=7)
    assert "For each of Might and Wits you roll 3d6 (keeping the highest 2)." in before

    page = before.press("Roll the dice")

    assert (totals(page), len(page.soup.select(".die.dropped"))) == (["5", "11"], 2)
    assert not page.soup.select(".ways")
    assert totals(before.press("Spread")) == totals(before.press("Roll the dice")) == ["5", "11"]
    table.player.post(page.url, {"start_over": ""})
    assert totals(reload(page)) == ["5", "11"]
    page.press("Next").press("Start playing")
    history = table.gm.open(f"/characters/{table.player.character.pk}/history/")
    assert "rolled by the site" in history
    assert "with dice of (1, 2, 3) and (4, 5, 6)" in history
    assert "Wits: 11 4 5 6" in history.follow("See the dice")


def test_results_are_shared_out_like_a_spread():
    table, page = start(ARRANGED)
    page = roll(page)
    assert "Left to give: 11, 5" in bar(page)
    assert shown(page.press("Give them out as they fell")) == {"Might": "5", "Wits": "11"}

    enter(reload(page), Might=11, Wits=5).press("Start playing")

    assert table.player.sheet.stats == {"Might": 11, "Wits": 5}


def test_the_queue_shows_the_dice_and_they_outlast_withdrawing_and_rejection():
    table, page = start(GAME)
    Campaign.objects.update(new_characters_wait=True)
    sent = roll(page).press("Next").press("Send to the GM")
    queue = table.gm.open("/queue/")
    assert ROLLED in queue
    assert "Rolled by the site" in queue

    sent.press("Withdraw")
    assert totals(reload(page)) == ["5", "11"]
    review(table.player, table.player.character).press("Send to the GM")
    table.gm.reject(Proposal.objects.get(status="waiting"))

    assert totals(reload(page)) == ["5", "11"]
    assert not reload(page).soup.find(id="roll")


def test_a_character_that_waits_with_a_spread_cannot_try_the_dice():
    _, page = start(GAME)
    Campaign.objects.update(new_characters_wait=True)
    enter(page, Might=9, Wits=7).press("Send to the GM")

    assert "Withdraw that before you roll" in roll(reload(page))
    assert not KeptRoll.objects.exists()


def test_only_a_gm_grants_a_fresh_roll_which_sends_a_waiting_character_back():
    table, page = start(GAME)
    Campaign.objects.update(new_characters_wait=True)
    roll(page).press("Next").press("Send to the GM")
    kept = table.gm.open("/queue/").follow("See the dice")
    assert table.player.post(kept.url, {"fresh_roll": KeptRoll.objects.get().pk}).status == 403

    kept.press("Grant a fresh roll")

    assert "granted a fresh roll" in notices(table.player)
    assert "Not ready yet" in go(page, "Review")
    page = roll(reload(page))
    assert totals(page) == ["4", "4"]
    assert "aren't kept any more" in table.gm.post(
        kept.url, {"fresh_roll": kept.find("button", "Grant")["value"]}
    )
    page.press("Next").press("Send the changes")
    table.gm.approve(Proposal.objects.get(status="waiting"))
    assert table.player.character.entries.get().dice == "site"


def test_the_dice_stay_with_their_stats_through_renames():
    table, page = start(GAME)
    roll(page)
    game = read_game_file(GAME.replace('title = "Abilities"', 'title = "Body"')).game
    swap = [("stat", "Might", "Spare"), ("stat", "Wits", "Might"), ("stat", "Spare", "Wits")]
    renames = [
        {"kind": kind, "old": old, "new": new} for kind, old, new in [*swap, ("stage", "Abilities", "Body")]
    ]

    table.gm.replace_house_rules(game.read(game.to_json() | {"renamed": renames}))

    page = reload(page)
    assert (titles(page)[0], totals(page)) == ("Body", ["11", "5"])
    assert "has joined the party" in page.press("Next").press("Start playing")


def test_dice_that_the_stage_no_longer_asks_for_are_not_rolled_again():
    table, page = start(GAME)
    roll(page)
    table.gm.replace_house_rules(read_game_file(GAME.replace("3d6kh2", "4d6")).game)

    page = table.player.post(page.url, {"roll_stage": ""})

    assert "ask the GM for a fresh roll" in page
    assert KeptRoll.objects.get().own_step["rolls"] == ROLLS


def test_a_bonus_from_an_earlier_pick_follows_that_pick_with_the_same_dice():
    table, page = start(GAME.replace("[[creation]]", f"{KIN}[[creation]]").replace("3d6kh2", "3d6kh2 + Orc"))
    assert totals(roll(tick(page, "Orc", press="Next"))) == ["6", "12"]

    tick(page, "Elf").press("Mend it").press("Use these numbers").press("Next").press("Start playing")

    assert table.player.sheet.stats["Wits"] == 11


def test_the_gm_hears_of_dice_for_a_second_character_and_of_dice_thrown_away():
    table, page = start(GAME)
    roll(page)
    assert not notices(table.gm)

    roll(table.player.open(begin(table.player, name="Bex")))
    assert "pat has dice for another character that they haven't finished" in notices(table.gm)
    form = go(page, "Review").follow("Throw it away")
    form.press("Delete", {form.soup.select_one("input[type=text]")["name"]: "Oru"})

    assert f"pat threw away a new character after rolling for it. {ROLLED}" in notices(table.gm)


def test_real_dice_are_typed_only_where_the_campaign_allows_them():
    table, page = start(GAME)
    typed = {f"die-{name}_{number}": 6 for name in ("might", "wits") for number in (1, 2, 3)}
    assert "the site rolls the dice" in table.player.post(page.url, typed | {"real_dice": ""})
    Campaign.objects.update(real_dice=True)
    page = page.press("Dice")
    assert "Type the face of every die" in page.press("Record my dice", typed | {"die-wits_3": 7})

    page.press("Record my dice", typed).press("Next").press("Start playing")

    assert (table.player.sheet.stats["Wits"], table.player.character.entries.get().dice) == (12, "real")


def test_a_page_cannot_put_other_faces_in_the_draft():
    table, page = start(GAME)
    pick = {"pick": table.campaign.system.read_step(LOADED).model_dump_json()}

    assert "Roll them on the site first" in table.player.post(page.url, pick)
    roll(page)
    assert "no other numbers can take their place" in table.player.post(page.url, pick)


def test_a_script_rolls_a_stage_and_submits_only_those_dice():
    table, _ = start(ARRANGED)
    script, oru = Script.of(table.player), table.player.character
    path, stage = f"/characters/{oru.pk}", {"step": "assign", "stage": "abilities"}

    def submit(assign):
        return script.post(f"{path}/submit", steps=[assign, FINISH], version=oru.version)

    assert "Roll them on the site first" in submit(LOADED)["message"]
    assert "the site rolls the dice" in script.post(f"{path}/roll-first", step=LOADED)["message"]
    assert "/roll-first" in script.post(f"{path}/roll", step=stage, version=oru.version)["message"]
    kept = script.post(f"{path}/roll-first", step=stage)
    assert (kept["line"], kept["step"]["rolls"]) == (ROLLED, ROLLS)
    assert script.post(f"{path}/roll-first", step=stage) == kept
    assert all("no other numbers" in submit(each)["message"] for each in (LOADED, SPREAD))

    assert submit(kept["step"] | {"values": {"Might": 11, "Wits": 5}})["result"] == "recorded"
