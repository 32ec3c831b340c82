"""Gear and notes on the sheet, and all that a character file takes along."""

import json
from pathlib import Path

import pytest

from campaigns.characters.models import Character
from campaigns.characters.operations import edit_details
from campaigns.common.pictures import to_webp
from campaigns.goals.operations import set_goal
from campaigns.play import gear
from campaigns.play.counters import add_counter
from campaigns.play.gear import add_gear
from campaigns.transfer.exporting import character_file
from campaigns.transfer.sharing import share
from rules.engine.marks import Counter
from tests.api.script import Script
from tests.deletion.traces import PORTRAIT
from tests.site.pages import Visitor, text_of
from tests.site.table import Table
from tests.site.test_character_files import paste


def listed(character):
    return list(character.gear.values_list("name", "count", "note"))


@pytest.fixture
def sheet(table):
    page = table.player.page("character").follow("Write notes").press("Save the notes", notes="Trust nobody.")
    page = page.follow("Add gear").press("Add to the list", name="Rope <b>", count="2", note="50 feet")
    return page.follow("Rope")


@pytest.mark.postgres
def test_gear_is_added_counted_edited_and_removed_outside_the_ledger(table, sheet):
    page = sheet.press("Rope <b>: one less").follow("Rope").press("Save Rope", name="Cord")
    assert listed(table.player.character) == [("Cord", 1, "50 feet")]

    page = page.press("Cord: one less").press("Cord: one less")
    assert listed(table.player.character) == [("Cord", 0, "50 feet")]

    page.press("Remove Cord")
    assert (listed(table.player.character), table.player.character.entry_count) == ([], 1)


def test_a_form_is_drawn_once_it_is_asked_for_and_then_in_each_answer(table, sheet):
    def buttons(page):
        return [text_of(each) for each in page.soup.select("#gear .primary, #notes .primary")]

    on_page = {"HX-Request": "true", "X-In-Use": "add-gear"}
    answer = table.player.post(*sheet.request_for("Rope <b>: one more"), headers=on_page)

    assert (buttons(table.player.page("character")), buttons(sheet)) == ([], ["Save"])
    assert (buttons(answer), answer.soup.select("details[open]")) == (["Add to the list"], [])
    assert buttons(table.other.open(sheet.url)) == []
    assert "Trust nobody" not in table.other.open(
        f"{table.player.character.get_absolute_url()}?open=edit-notes"
    )


def test_two_peoples_changes_to_one_line_are_merged_and_a_clash_is_asked_about(table, sheet):
    table.gm.open(table.player.character).press("Rope <b>: one more").follow("Rope").press(
        "Save Rope", note="Frayed"
    )

    refused = sheet.press("Save Rope", note="Silk")
    assert "Someone else has changed “Note” to: Frayed" in refused

    refused.press("Save Rope")
    assert listed(table.player.character) == [("Rope <b>", 3, "Silk")]


def test_an_edit_to_a_line_that_is_gone_can_be_added_again(table, sheet):
    table.gm.open(table.player.character).follow("Rope").press("Remove Rope")
    sheet.press("Rope <b>: one more")

    refused = sheet.press("Save Rope", note="Silk")
    assert "Someone else has removed that line" in refused

    refused.press("Add to the list", count="2")
    assert listed(table.player.character) == [("Rope <b>", 2, "Silk")]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"count": "-1"}, "greater than or equal to 0"), ({"name": " "}, "required"), ({}, "which is the most")],
)
def test_gear_that_is_refused_stays_in_its_form(table, sheet, monkeypatch, typed, cause):
    monkeypatch.setattr(gear, "MAX_GEAR", 1)

    page = sheet.follow("Add gear").press("Add to the list", {"name": "Chalk", "note": "Blue"} | typed)

    assert cause in page
    assert page.soup.select_one("#new-gear [name=note]")["value"] == "Blue"


def test_a_line_keeps_rolls_which_are_buttons_on_the_sheet(table, sheet):
    page = sheet.press("Save Rope", label1="Lash", formula1="1d4+1", formula3="2d6")

    page.press("Roll Rope <b>: Lash")

    assert table.player.character.gear.get().rolls == [("1d4+1", "Lash"), ("2d6", "")]
    assert "Rope <b>: Lash" in table.campaign.logged_rolls.get().in_words
    assert not table.other.open(table.player.character).soup.select("[name=written]")


@pytest.mark.parametrize(
    ("formula", "cause"),
    [("1d4+", "Try 1d4"), ("", "Which dice does Lash roll?"), ("d4 # x", "Leave out the #")],
)
def test_a_roll_that_cannot_be_rolled_is_refused_and_stays_in_its_form(table, sheet, formula, cause):
    page = sheet.press("Save Rope", label2="Lash", formula2=formula)

    assert (cause in page, page.value("label2"), table.player.character.gear.get().rolls) == (
        True,
        "Lash",
        [],
    )
    assert page.soup.select_one("[aria-invalid][autofocus]")["name"] == "formula2"


def test_a_weapons_d20_has_advantage_in_a_game_whose_rolls_do(db):
    table = Table.playing((Path(__file__).parents[1] / "rules/games/tables.toml").read_text())
    table.accept(table.player, stats={"STR": 17})
    rolls = "d20+STR to hit # Attack\n1d8 # Damage"
    add_gear(character=table.player.character, actor=table.player.user, name="Axe", rolls_text=rolls)

    page = table.player.page("character")
    page.press("Disadvantage on Axe: Attack")

    result = table.campaign.logged_rolls.get().result
    assert (len(result.faces), result.total) == (2, min(result.faces) + 3)
    assert len(page.soup.select("[name=written]")) == 4


def test_a_weapons_d20_has_one_button_in_any_other_game(sheet):
    assert len(sheet.press("Save Rope", formula1="d20+3").soup.select("[name=written]")) == 1


def test_two_peoples_changes_to_a_lines_rolls_are_asked_about(table, sheet):
    table.gm.open(table.player.character).follow("Rope").press("Save Rope", formula1="1d6")

    refused = sheet.press("Save Rope", formula2="1d8")
    assert "Someone else has changed “Rolls” to: 1d6" in refused

    refused.press("Save Rope")
    assert table.player.character.gear.get().rolls == [("1d8", "")]


def test_another_characters_line_is_out_of_reach(table, sheet):
    own, rope = table.accept(table.other), table.player.character.gear.get()

    table.other.post(f"/characters/{own.pk}/gear/", {"item": rope.pk, "remove": ""})

    assert len(listed(table.player.character)) == 1


def test_notes_are_not_overwritten_unseen_and_a_player_cannot_write_the_gms(table, sheet):
    form = sheet.follow("Edit the notes")
    table.gm.open(form.url).press("Save the notes", notes="Trust Tam.", gm_notes="Tam lies.")

    refused = form.press("Save the notes", notes="Trust Oru.")
    assert ("Trust Tam." in refused, "Tam lies" in refused) == (True, False)

    url, data = refused.request_for("Save the notes")
    table.player.post(url, data | {"gm_notes": "Mine."})
    assert (table.player.character.notes, table.player.character.gm_notes) == ("Trust Oru.", "Tam lies.")


def test_the_party_reads_gear_and_only_the_player_and_the_gms_read_notes(table, sheet):
    character = table.player.character
    path, link = f"/characters/{character.pk}", share(character=character, actor=table.player.user)

    def places(person):
        printed = person.open(f"{path}/handouts/").soup.select_one(".paper").get_text()
        api = [json.dumps(Script.of(person).get(each)) for each in (path, f"{path}/export")]
        return [person.open(character), printed, *api]

    for place in (*places(table.player), *places(table.gm)):
        assert ("Rope <b>" in place, "Trust nobody" in place) == (True, True)
    for place in (*places(table.other), Visitor().open(link), table.gm.open(table.url("print_party"))):
        assert ("Rope <b>" in place, "Trust nobody" in place) == (True, False)


def test_imported_text_with_odd_spacing_can_be_edited(table):
    odd = {"notes": "Owes Jo.\n", "gear": [{"name": "Rope", "note": "50 ft.  Frayed\nat one end"}]}
    paste(table.other, {"system": "ron-d6", "name": "Oru"} | odd)
    assert listed(table.other.character) == [("Rope", 1, "50 ft. Frayed at one end")]

    page = table.other.page("character").follow("Rope").press("Save Rope", note="New")
    page.follow("Edit the notes").press("Save the notes", notes="Paid.")

    assert (listed(table.other.character), table.other.character.notes) == ([("Rope", 1, "New")], "Paid.")


def test_a_character_file_leaves_nothing_behind(table, sheet):
    character, goal = table.player.character, {"attributes": {"Agility": "4D"}}
    edit_details(
        character=character, actor=table.player.user, edits={}, portrait=to_webp(PORTRAIT.read_bytes())
    )
    set_goal(character=character, actor=table.player.user, goal_json=goal, length=3)
    add_counter(campaign=table.campaign, gm=table.gm.user, counter=Counter("Wounds"))
    table.player.page("character").press("Wounds: add").press("Roll Agility").press("Spend a Character")
    assert "goal" not in character_file(table.player.character)

    paste(table.other, character_file(table.player.character, with_notes=True))
    table.gm.approve(table.other.character.proposals.get())

    copy = table.other.character
    assert (listed(copy), copy.notes, copy.goal.json) == (listed(character), "Trust nobody.", goal)
    assert table.other.page("portrait").response.content.startswith(b"RIFF")
    assert ("Wounds 1" in table.other.page("character"), "Agility" in table.other.page("goal")) == (
        True,
        True,
    )
    assert "spent on a roll" in table.other.page("history")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"portrait": "not base 64!"}, "must be a picture in Base64"),
        ({"portrait": "UklGRg=="}, "The file's portrait can't be used"),
        ({"gear": [{"name": "Rope", "count": -1}]}, "count"),
        ({"gear": [{"name": "Rope"}] * 201}, "too many"),
        ({"marks": {f"table-{number}": 1 for number in range(1001)}}, "too many"),
        ({"goal": ["Agility"]}, "goal must be an object"),
        ({"goal": {"powers": ["x" * 60] * 1000}}, "The file's goal"),
    ],
)
def test_a_file_with_a_bad_part_is_refused_with_the_cause(table, keys, cause):
    assert cause in paste(table.other, {"system": "ron-d6", "name": "Oru"} | keys)
    assert Character.objects.count() == 1


@pytest.mark.parametrize(
    "goal",
    [
        {"nonsense": 1},
        {"deck": {"wanted": 7}},
        {"deck": {"wanted": ["ZZ"], "unwanted": [], "began_with": []}},
        {"deck": {"wanted": ["KS"], "unwanted": ["BJ"], "began_with": []}},
        {"deck": {"wanted": ["RJ", "3C"], "unwanted": ["3C", "2C"], "began_with": ["KH"]}},
    ],
)
def test_a_goal_that_does_not_fit_breaks_no_page(cards, goal):
    paste(cards.other, {"system": "c22", "name": "Wick", "goal": goal})
    cards.gm.approve(cards.other.character.proposals.get())

    pages = [*map(cards.other.page, ("character", "goal", "edit_goal")), cards.gm.open(cards.campaign)]

    assert [page.status for page in pages] == [200] * 4
