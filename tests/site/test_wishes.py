"""Wishes, which are the goals of a game of your own."""

import json
from uuid import uuid4

import pytest

from campaigns.approvals.drafts import pick
from campaigns.goals.operations import pin_wish
from campaigns.membership.operations import hand_over
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.importing import import_character
from rules.engine.wishes import MAX_WISHES, Wish
from tests.game_editor.scenes import edit, edit_thing, form_for, save
from tests.shared_sheets import crews
from tests.site.table import Table
from tests.steps import step

GAME = """
title = "Cliffs"
points.XP = {}

[groups.Skills]
names = ["Athletics", "Lore"]
start = 2
max = 5
raise = { cost = { XP = "2 * new" } }

[groups.Luck]
raise = { by = "1d4" }

[groups.Talents]
list = true
max = 1
others = "allow"
names = ["Patron"]
raise = { cost = { XP = 4 }, approval = true }
"""


@pytest.fixture
def table(db):
    table = Table.playing(GAME)
    table.accept(table.player, points={"XP": 9})
    return table


def search(table, text):
    return table.player.open(f"{table.player.page('goal').url}?search={text}")


def pin(table, name, **typed):
    return search(table, name).press(f"Pin: {name}", **typed)


def give_xp(table, amount):
    table.gm.award(table.player.character, step("award", name="XP", times=amount))


def test_a_wish_is_pinned_comes_within_reach_and_is_cleared(table):
    table.player.page("character").follow("Pin a wish").press("Pin: Athletics", value="4")

    needs = "Athletics 4 You have 2. It costs 14 XP, and you have 9. You can reach 3 now."
    assert needs in table.player.page("character")
    assert "Wants Athletics 4 has 2" in table.gm.open(table.url("campaign"))
    assert "Athletics 4" not in table.other.open(table.player.character.get_absolute_url())

    give_xp(table, 5)
    sheet = table.player.page("character")
    assert "Athletics 4 in reach You have 2. It costs 14 XP." in sheet
    sheet.press("Pick: Athletics 4")
    sheet = table.player.page("character").press("Pick: Athletics 4").press("Apply now")

    assert table.player.sheet.points == {"XP": 0}
    assert "Athletics 4 reached" in sheet
    assert "The party's goals" not in table.gm.open(table.url("campaign"))
    assert "Pin a wish" in sheet.press("Clear: Athletics 4")


def test_what_a_waiting_proposal_holds_is_not_in_reach(table):
    pin(table, "Patron")
    assert "Patron in reach needs approval" in pin(table, "Lore")
    before = table.player.page("character")

    table.player.propose(step("raise", name="Patron"))

    sheet = table.player.page("character")
    assert "Patron It waits for the GM." in sheet
    assert "It costs 6 XP, and you have 5 besides what is set aside." in sheet
    assert "Lore 3 can't be picked now." in before.press("Pick: Lore 3")


def test_a_wish_says_that_it_counts_on_a_waiting_proposal_and_is_not_offered_twice(db):
    table = Table.playing(GAME.replace('"2 * new" } }', '"2 * new" }, approval = true }'))
    table.accept(table.player, points={"XP": 30})
    pin(table, "Lore", value="4")
    first = table.player.propose(step("raise", name="Lore"))

    before = table.player.page("character")
    assert "You have 2. This counts on the waiting proposal for Lore 3. It costs 8 XP." in before
    second = table.player.propose(step("raise", name="Lore"))
    table.gm.open(second).press("Return with this question", text="Where did you learn it?")

    sheet = table.player.page("character")
    assert "Lore 4 An open proposal already asks for Lore." in sheet
    assert "Lore 4 can't be picked now." in before.press("Pick: Lore 4")
    assert "Returned to you" in sheet
    assert "Held in all, for what is waiting: 6 XP." in sheet
    assert [
        each for each in (first, second) if "Held" in sheet.soup.find(id=f"proposal-{each.pk}").text
    ] == []


def test_a_tap_keeps_the_picks_that_are_in_the_draft(table):
    character = table.player.character
    pick(
        character=character,
        author=table.player.user,
        steps=character.system.read_steps([step("raise", name="Lore")]),
    )

    assert "with the picks that are in your draft" in pin(table, "Athletics").press("Pick: Athletics 3")
    give_xp(table, 3)
    table.player.page("goal").press("Pick: Athletics 3").press("Apply now")

    assert table.player.sheet.stats.items() >= {("Athletics", 3), ("Lore", 3)}


def test_a_rating_that_dice_raise_leads_to_the_roll(table):
    page = pin(table, "Luck", value="10")

    assert "in reach" not in page
    assert "1d4" in page.follow("Roll for it")


def test_library_rows_and_write_ins_can_be_wished_for_but_never_a_secret_row(table):
    table.stock_library("Talents|Goat's Feet||Athletics 4|||", "Talents|Cliff Ghost|||secret||")
    url = table.player.page("goal").url

    assert "Cliff Ghost" not in table.player.open(url).text + table.gm.open(url).text
    assert "Athletics 4" in pin(table, "Goat's Feet").soup.select_one("#wish-list").text
    assert "in reach" not in table.gm.open(url)
    assert "<b>Rope in reach" in search(table, "<b>Rope").press("Pin the write-in")


def test_two_tabs_keep_each_other_s_wishes_up_to_the_limit(table):
    first, second = pin(table, "Lore"), table.player.page("goal")
    second.press("Pin: Lore", value="5")

    assert "Lore 5" in first.press("Clear: Lore 3")
    for number in range(MAX_WISHES - 1):
        wish = Wish(kind="Talents", name=f"Knack {number}")
        pin_wish(character=table.player.character, actor=table.player.user, wish=wish)
    assert "at most 12 wishes" in pin(table, "Athletics")
    assert "Lore 4" in pin(table, "Lore", value="4")


@pytest.mark.parametrize(
    ("posted", "message"),
    [
        ({"wish": "["}, "That wish can't be read"),
        ({"wish": "[]", "value": "3"}, "That wish can't be read"),
        ({"wish": json.dumps({"kind": "Skills", "name": "Lore"}), "value": "6"}, "no longer fits"),
        ({"wish": json.dumps({"kind": "Skills", "name": "Juggling"})}, "no longer fits"),
    ],
)
def test_a_wish_that_was_not_offered_is_refused(table, posted, message):
    assert message in table.player.post(table.player.page("edit_goal").url, posted)


def test_wishes_follow_renames_and_outlast_what_the_game_loses(table):
    pin(table, "Luck")
    pin(table, "Patron")
    before = pin(table, "Lore")
    edit_thing(table, "Lore", name="Letters")
    edit(table, "Luck", name="Fortune")
    edit(table, "Skills", name="Arts")
    form_for(table, "groups", "Talents").press("Remove Talents")
    save(table)

    page = table.player.page("goal")
    assert "Fortune 5" in page
    assert "Letters 3 in reach" in page
    assert "Patron The game no longer has this." in page
    assert "Wants Letters 3 has 2" in table.gm.open(table.url("campaign"))
    assert "Letters 3" not in before.press("Clear: Lore 3").soup.select_one("#wish-list").text


def test_wishes_go_into_a_file_and_stay_with_a_player_who_hands_over(table):
    pin(table, "Lore")
    vesna = table.player.character

    data = to_json_text(character_file(vesna, with_notes=True)).encode()
    twin = import_character(
        campaign=table.campaign, actor=table.player.user, data=data, idempotency_key=uuid4(), name="Twin"
    )
    assert twin.character.goal.json == vesna.goal.json
    hand_over(character=vesna, gm=table.gm.user, player=table.other.user)
    assert vesna.former_notes.get().goal_in_words == "Lore 3"
    assert "Pin a wish" in table.other.page("character")


def test_a_crew_s_players_share_its_wishes(db):
    table = Table.playing(crews.GAME)
    crews.start(table.player, "Crew", "Lampblacks")

    crews.page_of(table.player, "goal").press("Pin: Vault")

    assert "Wants Vault" in table.gm.open(table.url("campaign"))
    crews.page_of(table.other, "character").press("Pick: Vault")
    assert "Take Vault" in crews.page_of(table.player, "level_up")
