"""Saving a draft: a change of house rules that is previewed and told, and rewrites no past."""

import json
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.advancement.undo import undo
from campaigns.campaign.operations import start_campaign
from campaigns.characters.models import Character
from campaigns.characters.verifying import find_fault
from campaigns.library.loading import library_of
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.importing import import_character
from rules import replay
from rules.games.custom.files import read_game_file
from tests.game_editor.scenes import add, edit, edit_thing, editor, remove_thing, review, save, talent, up
from tests.rules.walks.custom import examples
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.postgres


def undo_entry(table, number):
    undo(
        undos={table.player.character: [number]}, author=table.gm.user, reason="No.", idempotency_key=uuid4()
    )


def assert_books_balance(table):
    character = table.player.character
    assert find_fault(character) == ""
    assert replay(json.loads(json.dumps(character_file(character)))) == {"sheet": character.sheet_json}


def test_a_change_is_told_in_words_and_the_party_can_read_the_rules(own):
    edit(own, "Attributes", {"raise-cost-0-amount": "2", "more": "Luck"})
    save(own)

    feed = own.player.open(own.campaign)
    assert "Attributes: Added Luck." in feed
    assert "costs 2 XP times the new rating. (Before: Raising one costs 4 XP times the new rating.)" in feed
    assert "1→2 4 XP 2→3 6 XP" in feed.follow("Rules")
    assert "gail changed the house rules." in own.player.open("/notices/")
    assert own.campaign.house_rules_number == 2


def test_the_preview_shows_each_sheet_and_waiting_proposal(own):
    own.player.submit(up("Might"))
    own.player.propose(talent("Patron", 2))
    own.accept(own.other, "Oru", points={"XP": 15})
    own.other.propose(talent("Luck", 3))
    edit(own, "Attributes", max="1")
    remove_thing(own, "Presence")
    remove_thing(own, "Persuasion")
    edit(own, "Talents", {"raise-cost-0-amount": "6"})

    page = review(own)

    assert "No longer in the game Presence new 1" in page
    assert "Might is 2, above its maximum of 1." in page
    assert "Its price would go from 10 XP to 12 XP." in page
    assert "It would break the rules. Raising Luck to 3 costs 18 XP, and you have 15." in page


def test_nothing_is_saved_that_the_gm_didnt_see(own):
    edit(own, "Attributes", {"max": "1"})
    page = review(own)
    own.player.submit(up("Might"))

    again = page.press("Save the game")

    assert "Nothing was saved" in again
    assert own.campaign.house_rules_number == 1
    assert "Saved." in again.press("Save the game")


def test_old_entries_stand_at_their_price_and_can_be_undone_after_a_rename(own):
    own.player.submit(up("Might"))
    own.player.submit(up("Grace"))
    edit(own, "Attributes", {"raise-cost-0-amount": "2"})
    edit_thing(own, "Might", name="Strength")
    assert "No character's numbers change." in review(own)
    save(own)
    own.player.submit(up("Wits"))

    assert (own.player.sheet.stats["Strength"], own.player.sheet.points) == (2, {"XP": 10})
    assert "Might" not in own.player.sheet.stats
    assert "Raised Might to 2" in own.player.page("history")
    assert "Might 2" in own.player.page("sheet_at_entry", 2)
    undo_entry(own, 1)
    assert (own.player.sheet.stats["Strength"], own.player.sheet.points) == (1, {"XP": 18})
    assert "Raise Strength" in own.player.page("character").press("Work on these picks again")
    assert_books_balance(own)


def test_a_rename_carries_formulas_rows_proposals_marks_and_texts_along(own):
    own.stock_library(
        "talent|Patron||Might 2 or Wits 1, not Might of Ages, XP 3|||Pays.",
        "talent|Might of Ages|||||",
        "skill|Lifting||||Might|",
        "attribute|Might|||||Raw power.",
    )
    own.gm.open(own.url("library")).press("Save these", {"policy-Talents": "ask"})
    own.player.submit(up("Lifting", group="Skills", under="Might"), up("Athletics"))
    proposal = own.player.propose(talent("Patron"), up("Might"))
    own.player.page("character").press("Wounds, box 2")
    own.player.page("texts").press("Save", ambition="To rest.")
    edit_thing(own, "Might", name="Raw power")
    for old, new in {
        "XP": "Marks",
        "Talents": "Gifts",
        "Skills": "Arts",
        "Wounds": "Harm",
        "Ambition": "Hope",
    }.items():
        edit(own, old, name=new)

    page = review(own)
    assert "Waiting proposals" not in page
    assert page.text.count("is now called") == len(page.soup.select(".prose li")) == 6
    save(own)

    game, library = own.campaign.house_rules, library_of(own.campaign)
    assert game["tracks"] == {"Harm": {"max": "3 + [Raw power]", "show": "boxes", "harm": True}}
    assert [(row.kind, row.name, row.under, row.requires) for row in library.rows(with_secrets=True)] == [
        ("Attributes", "Raw power", "", ""),
        ("Arts", "Lifting", "Raw power", ""),
        ("Gifts", "Might of Ages", "", ""),
        ("Gifts", "Patron", "", "Raw power 2 or Wits 1; not Might of Ages; Marks 3"),
    ]
    assert library.write_in_policy("Gifts") == "ask"
    own.gm.open(proposal).press("Approve")
    assert "Athletics can be raised once a game session" in own.player.page("level_up").press("Show Arts")
    character = own.player.character
    assert character.sheet_json["added"] == {
        "Lifting": {"group": "Arts", "under": "Raw power"},
        "Patron": {"group": "Gifts"},
    }
    assert (character.sheet.points, character.marks, character.texts) == (
        {"Marks": 13},
        {"harm": 2},
        {"Hope": "To rest."},
    )
    assert "Raised Athletics" in own.player.open(
        reverse("history", args=[character.pk], query={"balance": "Marks"})
    )
    assert own.player.client.get(f"/characters/{character.pk}/history.csv").text.strip().endswith(",13")
    assert_books_balance(own)


def test_two_stats_swap_names_through_a_third_and_retired_and_new_characters_follow(own):
    own.player.submit(up("Might"))
    own.player.page("character_details").press("Retire")
    hopeful = own.other.bring("Oru", stats={"Might": 4})
    for old, new in (("Might", "Spare"), ("Grace", "Might"), ("Spare", "Grace")):
        edit_thing(own, old, name=new)
    save(own)

    own.gm.approve(hopeful.proposals.get())

    assert [(each.sheet.stats["Grace"], each.sheet.stats["Might"]) for each in (own.player, own.other)] == [
        (2, 1),
        (4, 1),
    ]
    assert replay(character_file(own.other.character)) == {"sheet": own.other.character.sheet_json}
    assert_books_balance(own)


def test_a_rename_cant_take_a_name_that_a_character_has(own):
    own.gm.award(own.player.character, step("set", name="Brawn", group="Talents", to=1))
    edit_thing(own, "Might", name="Brawn")

    page = review(own)
    assert "Might can't become Brawn, since Vesna has something of that name." in page
    refused = own.gm.post(own.url("review_game"), {"reviewed": page.response.context["preview"].fingerprint})

    assert "Nothing was saved" in refused
    assert own.campaign.house_rules_number == 1


def test_what_the_game_no_longer_has_is_shown_apart_until_it_is_corrected_away(own):
    own.stock_library("drawback|Debt|||||You owe.")
    own.gm.award(own.player.character, step("set", name="Debt", group="Drawbacks", to=2))
    editor(own).follow("Edit Drawbacks").press("Remove")
    add(own, "a balance", name="Gold", start="3")
    assert "1 library row will be out of sight" in review(own)
    save(own)

    assert "Gold 3" in own.player.page("character")
    assert "No longer in the game Debt 2" in own.player.page("character")
    assert "Debt" not in own.gm.open(own.url("library"))
    form = own.gm.open(reverse("correct", args=[own.player.character.pk]))
    form.press("Review the difference", {"sheet.left_over.stats_debt": "false"}).press(
        "Apply the", story="Gone."
    )

    assert "Debt" not in own.player.sheet.stats
    assert_books_balance(own)


def test_a_form_that_was_open_during_the_change_is_shown_again(own):
    paper = own.other.open(own.url("paper_character"))
    level_up = own.player.page("level_up").press("Raise: Might")
    edit(own, "Attributes", start="2")
    edit_thing(own, "Might", name="Strength")
    save(own)

    asked = paper.press("Send to", {"name": "Oru", "sheet.group_attributes.listed.wits": "3"})

    assert "The game changed while this was open." in asked
    asked.press("Send to")
    assert own.other.sheet.stats["Wits"] == 3
    again = level_up.press("Apply now")
    assert "Raise Strength" in again
    assert own.player.character.entry_count == 1


@pytest.mark.parametrize("renamed", [False, True])
def test_an_undone_roll_is_used_again_even_under_a_new_name(db, renamed):
    table = Table.playing('title = "T"\n[groups.Luck]\nraise = { by = "d1000" }')
    table.accept(table.player)
    table.player.page("level_up").follow("Roll: Luck").press("Roll the dice")
    rolled, name = table.player.sheet.stats["Luck"], "Fortune" if renamed else "Luck"
    undo_entry(table, 1)
    if renamed:
        edit(table, "Luck", name=name)
        save(table)

    table.player.page("level_up").follow(f"Roll: {name}").press("Use the same dice")

    assert table.player.sheet.stats == {name: rolled}
    assert "rolled before" not in table.player.page("level_up").follow(f"Roll: {name}")
    assert_books_balance(table)


def test_the_settings_page_leaves_the_game_alone(own):
    page = own.gm.open(own.url("settings"))
    edit(own, "XP", start="5")
    save(own)

    assert "Settings saved." in page.press("Save settings", name="Renamed")
    assert (own.campaign.name, own.campaign.house_rules["points"]) == ("Renamed", {"XP": {"start": 5}})


def test_a_library_row_loses_what_the_game_has_no_place_for_and_can_still_be_passed_on(own):
    own.stock_library("talent|Patron|2||||", "skill|Knots||||Wits|")
    edit(own, "Talents", max="1")
    edit(own, "Skills", under="")

    assert "no place for: Knots, Patron." in review(own)
    save(own)

    assert own.player.submit(talent("Patron")).is_waiting
    assert len(read_game_file(own.gm.client.get(own.url("game_file")).content).libraries[""]) == 2


def test_a_rename_cant_replace_a_library_row(own):
    own.stock_library("talent|Riposte|||||", "talent|Parry|||secret||")
    edit_thing(own, "Riposte", name="Parry")

    assert "The library would have Parry twice in Talents." in review(own)
    assert "Save the game" not in review(own)


def test_a_rename_that_is_typed_back_in_the_text_is_forgotten(own):
    text = editor(own).follow("Edit as text").value("text")
    edit_thing(own, "Might", name="Strength")
    edit_thing(own, "Strength", name="Brawn")

    assert "This is the game in play" in editor(own).follow("Edit as text").press("Keep in", text=text)


def test_a_secret_stays_secret_when_the_game_renames_it(own):
    own.stock_library("attribute|Might|||secret", "talent|Heir||was once known for Might")

    edit_thing(own, "Might", name="Raw power")
    save(own)

    assert "was once known for Raw power" in own.gm.open(own.url("library"))
    assert "was once known" not in own.player.open(own.url("library"))


def test_a_secret_stays_secret_when_its_group_goes(own):
    own.stock_library("drawback|Cursed|||secret||", "talent|Lucky||not Cursed|||")
    editor(own).follow("Edit Drawbacks").press("Remove")
    save(own)

    assert "Cursed" not in own.player.open(own.url("library"))


def test_catching_up_follows_a_rename(own):
    journal = own.close_out(party__xp="3")
    edit(own, "XP", name="Marks")
    save(own)

    assert journal.follow("Catch someone up").value("party.marks") == "3"


def test_a_character_from_a_sister_campaign_follows_this_ones_renames(own):
    own.player.submit(up("Might"))
    own.player.page("character").press("Wounds, box 2")
    own.player.page("texts").press("Save", ambition="To rest.")
    edit(own, "Defence", name="Guard")
    save(own)
    file = to_json_text(character_file(own.player.character)).encode()
    own.id = start_campaign(gm=own.gm.user, name="Sister", game="custom", house=examples()["spend-xp"]).pk
    edit_thing(own, "Might", name="Strength")
    edit(own, "Wounds", name="Harm")
    edit(own, "Ambition", name="Hope")
    save(own)

    proposal = import_character(campaign=own.campaign, actor=own.gm.user, data=file, idempotency_key=uuid4())
    copy = Character.objects.get(pk=own.gm.approve(proposal).character_id)

    assert (copy.sheet.stats["Strength"], copy.marks, copy.texts) == (2, {"harm": 2}, {"Hope": "To rest."})
    assert "Might" not in copy.sheet.stats
    assert find_fault(copy) == ""
    assert replay(character_file(copy)) == {"sheet": copy.sheet_json}
