"""Fallen Empire's pages, with no JavaScript."""

import pytest

from tests.site.pages import Page, text_of
from tests.site.table import Table
from tests.steps import step

MARKUP = "<b>Bold</b> & <script>co</script>"
VETERAN = {
    "points": 7,
    "soul": 2,
    "abilities": {"physical": 5, "mental": 40},
    "details": {"mental": ["wits", "Old Maps", "tactics"]},
    "paths": ["Fire", "Ash"],
    "traits": ["Brave"],
    "boxes": {"stress": 900},
    "harm": {"lesser": 3},
    "allies": {"Oren": "an enemy yet unknown", "Ada": "an enemy yet unknown"},
}


@pytest.fixture
def table(db):
    table = Table("fallen-empire")
    table.player.bring("Maren")
    table.other.bring("Hodd")
    return table


def panel(person, label):
    """Return the part of the person's sheet that opens when the row `label` is tapped."""
    sheet = person.page("character").follow(label)
    part = Page(sheet.client, sheet.response)
    part.soup = sheet.find("summary", label).parent
    part.text = text_of(part.soup)
    return part


def correct_sheet(table, **sheet):
    table.gm.award(table.player.character, step("correct", sheet=sheet))


def test_a_new_character_is_a_name_and_plays_at_once(table):
    nell = table.seat("nell")
    form = nell.open(table.url("new_character"))
    assert not form.soup.select("[name^='sheet.']")

    assert "Points 10 Tap an ability to roll it, or any + for its price." in form.press(
        "Start playing", name="Livia"
    )
    assert not nell.character.proposals.exists()


def test_a_character_from_paper_keeps_what_was_typed_and_waits_for_the_gm(table):
    nell = table.seat("nell")
    form = nell.open(table.url("paper_character"))
    assert form.value("sheet.points") == "0"
    typed = {
        "sheet.abilities.magical": "6",
        "sheet.boxes.stress": "4",
        "sheet.details.physical.0.value": "Rowing",
        "sheet.allies.0.key": "Oren",
        "sheet.allies.0.value": "The Prefect",
    }

    form = form.press("Add detail").press("Add ally").press("Send to the GM", typed, name="Livia")
    assert "Stress must be 5 or more." in form
    form.press("Send to the GM", {"sheet.boxes.stress": "6"})

    queue = table.gm.open("/queue/")
    assert "Magical is at 6; the most is 5." in queue
    assert "Points spent 58 a new character gets 10" in queue
    queue.press("Accept")
    assert nell.sheet.details["physical"] == ("Rowing",)
    assert nell.sheet.allies == {"Oren": "The Prefect"}


def test_a_dot_is_bought_once_and_the_party_sees_the_reveal(table):
    dot = panel(table.player, "Physical")
    assert "Raise Physical by one: 1 point" in dot

    for _ in range(2):
        dot.press("Buy for 1 point", story="She lifts the gate.")

    assert (table.player.sheet.abilities["physical"], table.player.sheet.points) == (2, 9)
    assert "Reveal Maren Raised Physical to 2 She lifts the gate." in table.other.open(table.campaign)
    assert not table.other.open(table.player.character).soup.select(".sheet form, [data-fetches]")


def test_a_detail_is_suggested_or_typed_and_a_mistake_keeps_the_fiction(table):
    panel(table.player, "Add a mental detail").press("Buy for 1 point", {"add_detail.name": "Wits"})
    line = panel(table.player, "Add a mental detail")
    assert "Knowledge, perception, tactics, stealth, or one of your own." in line

    again = line.press("Buy for 3 points", {"add_detail.name": "wits"}, story="She reads the map.")
    assert "The sheet already has the mental detail wits." in again
    assert again.value("story") == "She reads the map."
    again.press("Try again", {"add_detail.name": "Old Maps"})

    assert table.player.sheet.details["mental"] == ("wits", "Old Maps")


def test_a_path_without_magic_is_pointed_out(table):
    line = panel(table.player, "Learn a Magic Path")
    assert "of no use until Magical is at least 1" in line
    assert "Paths are of no use" in line.press("Buy for 1 point", {"learn_path.name": "Fire"})

    assert "of no use" not in panel(table.player, "Magical").press("Buy for 1 point")


def test_a_split_box_is_rendered_in_parts_and_one_too_expensive_says_why(table):
    correct_sheet(table, points=3)
    panel(table.player, "Split a box: Lesser harm").press("Buy for 1 point")

    row = panel(table.player, "Split a box: Lesser harm")

    boxes = row.soup.find_parent(class_="fe-track").select(".box")
    assert ["joined" in box["class"] for box in boxes] == [False, True, False]
    assert "Your second split of a harm box costs 3 points, and you have 2." in row
    assert not row.soup.select("button")


def test_an_unknown_enemy_is_named_later_by_the_gm(table):
    panel(table.player, "Add an ally").press("Send to the GM", {"add_ally.name": "Oren"})
    table.gm.open("/queue/").press("Approve")
    assert "Oren Enemy: an enemy yet unknown" in table.player.page("character")

    form = table.gm.open(table.player.character).follow("Correct the sheet")
    form = form.press("Review the difference", {"sheet.allies.0.value": "The Prefect"})
    form.press("Apply the correction", story="He has shown his hand.")

    assert table.player.sheet.allies == {"Oren": "The Prefect"}


def test_a_waiting_trait_holds_its_points(table):
    correct_sheet(table, points=1)
    panel(table.player, "Add a trait").press("Send to the GM", {"add_trait.name": "Brave"})

    assert "A waiting proposal needs what this would use." in panel(table.player, "Add a box: Stress")


def test_a_rejected_trait_comes_back_in_the_level_up_form(table):
    table.gm.reject(table.player.propose(step("add_trait", name="Immortal")), "Too much.")

    form = table.player.page("character").follow("Continue").press("Take back: Add the trait Immortal")
    form = form.press("Pick this trait", {"add_trait.name": "Hard to Kill"}).press("Add: Stress")
    form = form.press("Pick this detail", {"add_detail.ability": "physical", "add_detail.name": "endurance"})
    form.press("Send to the GM")
    table.gm.open("/queue/").press("Approve")

    assert (table.player.sheet.traits, table.player.sheet.points) == (("Hard to Kill",), 7)


def test_one_tap_holds_the_party_for_a_roll_though_a_proposal_waits_and_another_releases_it(table):
    table.player.propose(step("add_trait", name="Brave"))
    opened_before = panel(table.other, "Mental")

    held = table.gm.open(table.campaign).press("Hold spending for a roll")
    assert (table.player.sheet.rolling, table.other.sheet.rolling) == (True, True)
    assert "The dice are rolling" in opened_before.press("Buy for 1 point")
    assert "The dice are rolling" in table.gm.open("/queue/")

    held.press("Resolve the roll")
    table.gm.open("/queue/").press("Approve")
    assert table.player.sheet.traits == ("Brave",)
    assert "roll" not in text_of(table.other.open(table.campaign).soup.select_one(".feed"))
    assert "2 minor entries" in table.other.page("history")


def test_a_death_needs_a_name_and_later_awards_skip_the_dead(table):
    form = table.gm.open(table.campaign).follow("Mark as dead").press("Mark as dead")
    assert "Choose at least one character." in form
    form.press("Mark as dead", characters=table.other.character.pk)

    typed = {
        "award_adventure.sessions": "2",
        "award_adventure.outcome": "partial",
        "award_adventure.milestone": "true",
    }
    done = (
        table.gm.open(table.campaign)
        .follow("Award points for an adventure")
        .press("Award points for an adventure", typed)
    )

    assert "Earned 4 points for a partial success in 2 game sessions, with a milestone" in done
    assert (table.player.sheet.points, table.other.sheet.points) == (14, 10)


def test_the_level_up_form_counts_what_a_proposal_will_raise_and_spend(table):
    stress = step("add_box", track="stress")
    correct_sheet(table, points=30)
    table.player.propose(stress, step("add_trait", name="Bold"))

    form = table.player.page("level_up")

    assert "Stress 5 boxes (1 more waiting)" in form
    assert "Left to spend: 28 points" in form


def test_the_dead_have_only_the_soul_to_spend_on(table):
    table.gm.award(table.player.character, step("die"))
    sheet = table.player.page("character")
    assert not sheet.soup.select(".sheet [data-fetches]")

    sheet.press("Move to the soul", {"transfer_to_soul.points": "4"})
    form = table.player.page("level_up").press("Move points to the soul", {"transfer_to_soul.points": "6"})

    assert "Points 0 Soul 10" in form.press("Apply now")


@pytest.mark.parametrize("state", [{}, {"rolling": True}, {"alive": False}], ids=str)
def test_an_untouched_correction_form_changes_nothing(table, state):
    correct_sheet(table, **VETERAN, **state)

    form = table.gm.open(table.player.character).follow("Correct the sheet")

    assert "Nothing differs" in form.press("Review the difference")


def test_what_is_full_has_no_empty_place_and_a_huge_row_is_a_number(table):
    correct_sheet(table, **VETERAN)

    sheet = table.player.page("character")

    opens = " ".join(text_of(link) for link in sheet.soup.select(".sheet [data-fetches]"))
    assert [full for full in ("Physical", "Mental", "mental detail", "ally") if full in opens] == []
    assert [text_of(number) for number in sheet.soup.select(".fe-number")] == ["40", "900 boxes"]


def test_markup_in_names_shows_as_text(table):
    correct_sheet(
        table, details={"social": [MARKUP]}, paths=[MARKUP], traits=[MARKUP], allies={MARKUP: MARKUP}
    )

    assert table.player.page("character").text.count(MARKUP) == 5


def test_the_timeline_shows_a_death_and_not_a_roll(table):
    for key in ("start_roll", "resolve_roll", "die"):
        table.gm.award(table.player.character, step(key))

    timeline = table.player.page("history").follow("Timeline")

    assert "Entry 1" not in timeline
    assert "Dead Entry 3" in timeline
