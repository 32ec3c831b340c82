"""Making a character a stage at a time in the built-in games."""

import pytest

from campaigns.creation.typed_sheets import save_typed_stage
from rules.engine.refusals import Refusal
from tests.site.table import Table

pytestmark = pytest.mark.django_db

AGILITY, STRENGTH = "sheet.attributes.Agility", "sheet.attributes.Strength"
MAGIC = {"sheet.attributes.0.key": "Magic", "sheet.attributes.0.value": "2D"}


def skill(name, ranks="1"):
    return {"sheet.skills.0.key": name, "sheet.skills.0.value.ranks": ranks}


def change(page, typed):
    """Post the page as it posts itself when a field changes."""
    return page.press("Continue", typed)


def attributes(person):
    return {name: code for name, code in person.sheet.to_json()["attributes"].items() if code != "2D"}


@pytest.fixture
def table():
    table = Table("ron-d6")
    table.gm.change_house_rules(starting_attribute_dice=18, starting_skill_ranks=2)
    return table


def test_each_stage_saves_and_shows_what_is_left_and_the_gm_is_told_what_is_over(table):
    page = table.player.begin()
    assert "Attribute dice 14D of 18D 4D left" in page
    page = change(page, {AGILITY: "4D+1"})
    assert "Attribute dice 16D+1 of 18D 1D+2 left" in page
    assert attributes(table.player) == {"Agility": "4D+1"}

    page = change(page.press("Next"), skill("dodge", "3"))
    assert "Skill ranks 3 of 2 1 over" in page
    review = page.press("Review")
    assert "Attribute dice: you have 1D+2 left." in review
    assert "Dodge 3 ranks, score 7D+1" in review
    review.press("Send to the GM")

    assert "Over budget: Skill ranks: 3, where a new character gets 2." in table.gm.open("/queue/")


def test_what_is_wrong_stays_as_typed_and_the_saved_sheet_stands(table):
    page = change(table.player.begin(), {AGILITY: "4D"})

    page = change(page, {AGILITY: "lots"})
    assert "Not saved yet. Agility must be a die code" in page
    refused = page.press("Next")

    assert (refused.url, refused.value(AGILITY)) == (page.url, "lots")
    assert refused.soup.find(attrs={"name": AGILITY, "aria-invalid": "true"})
    assert attributes(table.player) == {"Agility": "4D"}


def test_a_change_that_is_taken_back_is_saved_too(table):
    change(change(table.player.begin(), {AGILITY: "4D"}), {AGILITY: "2D"})

    assert attributes(table.player) == {}


def test_two_tabs_keep_each_others_changes(table):
    first = table.player.begin()
    second, skills = table.player.open(first.url), table.player.page("creation_stage", "skills")

    change(first, {AGILITY: "4D"})
    second = change(second, {STRENGTH: "3D"})
    change(skills, skill("Dodge"))
    assert second.value(AGILITY) == "4D"
    second.press("Next")

    assert attributes(table.player) == {"Agility": "4D", "Strength": "3D"}
    assert list(table.player.sheet.skills) == ["Dodge"]


def test_going_back_says_what_no_longer_holds(table):
    page = table.player.begin().press("Add attribute").press("Next", MAGIC)
    page = page.press("Back", skill("Alteration", "2"))

    page = change(page, {"sheet.attributes.0.value": "1D"})
    assert "Alteration has 2 ranks; Magic 1D allows 1." in page
    page = page.press("Remove Magic")
    assert "If you go on, this takes Alteration off the sheet." in page
    assert list(table.player.sheet.skills) == ["Alteration"]

    assert "Alteration had to come off the sheet." in page.press("Next")
    assert (attributes(table.player), table.player.sheet.skills) == ({}, {})


def test_a_stage_has_the_library_and_write_ins(table):
    page = table.stock_library().player.begin().press("Powers and traits")
    page = page.press("Choose a talent").press("Choose Giant's Blood").press("Add power")

    page = change(page, {"sheet.powers.0.value": "Glo", "sheet.powers.0.value.does": "Like a lamp."})
    change(page, {"sheet.powers.0.value": "Glow"})

    assert table.player.sheet.talents["Giant's Blood"].points == 3
    notes = table.player.character.item_notes
    assert [(note["name"], note["description"]) for note in notes] == [("Glow", "Like a lamp.")]


def test_a_sheet_that_is_sent_back_is_changed_in_its_stages_and_sent_again(table):
    table.player.begin().press("Review", {AGILITY: "9D"}).press("Send to the GM")
    table.gm.reject(table.player.character.proposals.get(), "Too nimble.")

    review = table.player.page("edit_start")
    assert "didn't accept this character: Too nimble." in review
    review.press("Attributes").press("Review", {AGILITY: "4D"}).press("Send to the GM")
    table.gm.open("/queue/").press("Accept")

    assert table.player.character.is_active
    assert attributes(table.player) == {"Agility": "4D"}


def test_a_sheet_that_waits_leaves_the_queue_while_its_player_changes_it(table):
    sheet = table.player.begin().press("Review").press("Send to the GM")
    queue = table.gm.open("/queue/")

    review = sheet.follow("Edit the sheet").press("Go back to the stages")
    review = review.press("Attributes").press("Review", {AGILITY: "9D"})
    assert "withdrawn already" in queue.press("Accept")
    review.press("Send to the GM")

    assert "Over budget: Attribute dice: 21D" in table.gm.open("/queue/")
    table.player.open(table.player.character.proposals.get(status="withdrawn")).press("Edit the sheet")
    assert not table.player.character.is_being_made


def test_a_c22_character_keeps_what_is_left_of_the_points_that_the_dealer_gives():
    table = Table("c22")
    page = table.player.begin().press("Next").press("Add General Skill")

    page = change(page, skill("Stealth", "3"))
    assert "Skill points 3 of 16 13 left" in page
    assert "0 of 0" not in page.press("Review")
    table.gm.change_house_rules(starting_skill_points=10, starting_card_upgrades=1)

    assert (table.player.sheet.skill_points, table.player.sheet.card_upgrades) == (7, 1)


def test_fallen_empires_points_can_be_spent_before_play():
    table = Table("fallen-empire")
    page = table.player.open(table.url("new_character")).press("Fill in the sheet first", name="Livia")

    page = change(page, {"sheet.abilities.mental": "3"})
    assert table.player.sheet.points == 6
    page.press("Next", {"sheet.abilities.mental": "5"}).press("Send to the GM")

    assert "Over budget: Points spent: 20, where a new character gets 10." in table.gm.open("/queue/")


def test_nothing_of_a_rejection_is_left_once_the_sheet_is_accepted(table):
    table.player.begin().press("Review").press("Send to the GM")
    table.gm.reject(table.player.character.proposals.get(), "Too nimble.")
    table.player.page("edit_start").press("Send to the GM")

    table.gm.open("/queue/").press("Accept")

    assert "Too nimble." not in table.player.page("character")
    assert not table.player.character.proposals.filter(status="draft").exists()


def test_a_rejected_sheets_proposal_leads_back_to_its_stages(table):
    table.player.begin().press("Review").press("Send to the GM")
    proposal = table.player.character.proposals.get()
    table.gm.reject(proposal, "Too nimble.")

    assert "didn't accept this character: Too nimble." in table.player.open(proposal).press("Edit the sheet")


def test_a_gm_cannot_save_a_stage_of_a_players_character(table):
    table.player.begin()
    character = table.player.character

    with pytest.raises(Refusal, match="can make"):
        save_typed_stage(
            character=character, actor=table.gm.user, seen=character.sheet, edited=character.sheet
        )
