"""A character from paper, its sheet and its corrections, in a game with classes and choices."""

from campaigns.characters.verifying import find_fault
from tests.rules.walks.custom import games
from tests.site.table import Table

FIGHTER = {
    "name": "Vesna",
    "sheet.numbers.xp": "2700",
    "sheet.group_classes.added.0.key": "fighter",
    "sheet.group_classes.added.0.value.value": "4",
    "sheet.group_backgrounds.added.0.key": "Soldier",
    "sheet.group_abilities.listed.str": "17",
    "sheet.group_abilities.listed.dex": "14",
    "sheet.group_abilities.listed.con": "8",
    "sheet.group_skills.listed.stealth": "+4",
}


def paper_form(table, classes=1):
    form = table.player.open(table.url("paper_character")).press("Add background")
    for _ in range(classes):
        form = form.press("Add class")
    return form


def fighter(typed=()):
    table = Table("custom", house=games()["tables"])
    asked = paper_form(table).press("Send to", FIGHTER)
    assert "Feats may have picks that you haven't used." in asked
    asked.press("Send to", dict(typed))
    return table


def test_typed_numbers_are_the_sheets_and_each_choice_is_filled_but_for_its_unused_picks(db):
    table = fighter({"sheet.choice_picks.feats.number": "1"})

    sheet = table.player.sheet
    assert [sheet.stats[name] for name in ("STR", "CON", "WIS", "Stealth", "Athletics")] == [15, 7, 8, 1, 0]
    assert sheet.picks == {
        "First class": ("Fighter",),
        "Class levels": ("Fighter",) * 3,
        "Background": ("Soldier",),
        "Fighter skills": ("Stealth", None),
        "Fighter subclass": (None,),
    }
    table.gm.open("/queue/").press("Accept")
    for page in (
        table.player.open(table.player.character.get_absolute_url()),
        table.gm.open(table.url("print_party")),
    ):
        assert "STR 15, and 2 from Soldier 17" in page
        assert "Action Surge From Fighter 2" in page
        assert "Level 1 slots" not in page
    screen = table.gm.open(table.url("screen"))
    assert "Action Surge" in screen
    assert "Picks left Feats (1)" in screen


def test_a_choice_that_a_formula_names_is_asked_about_and_levels_without_their_xp_are_pointed_out(db):
    table = Table("custom", house=games()["tables"])
    wizard = {
        "sheet.group_classes.added.1.key": "Wizard",
        "sheet.numbers.xp": "300",
        "sheet.group_skills.listed.stealth": "",
    }

    asked = paper_form(table, classes=2).press("Send to", FIGHTER | wizard).press("Send to")

    assert "First class counts towards other numbers." in asked
    assert "These Classes take 5 picks, and this character has had 2." in asked
    named = {"sheet.choice_picks.first_class.names.0.value.name": "Wizard"}
    too_many = asked.press("Add a pick of First class").press(
        "Send to", named | {"sheet.choice_picks.feats.number": "2"}
    )
    assert "Feats has 1 pick in all." in too_many
    too_many.press("Send to", {"sheet.choice_picks.feats.number": "0"})
    picks = table.player.sheet.picks
    assert (picks["First class"], picks["Class levels"]) == (("Wizard",), ("Fighter",))
    assert "Fighter skills" not in picks


def test_a_correction_keeps_own_values_and_leaves_a_new_pick_to_the_player(db):
    table = fighter()
    table.gm.open("/queue/").press("Accept")
    before, character = table.player.sheet, table.player.character
    changed = {"sheet.group_classes.added.0.value.value": "6", "sheet.group_backgrounds.added.0.key": "Sage"}

    review = table.gm.open(f"/characters/{character.pk}/correct/").press("Review the", changed)

    assert "STR 17 → 15" in review
    assert "Picks left for Feats 0 → 1" in review
    review.press("Apply the correction", {"story": "A slip of the pen."})
    assert table.player.sheet.stats == before.stats | {"Fighter": 6, "Soldier": 0, "Sage": 1}
    assert table.player.sheet.picks == before.picks
    assert find_fault(table.player.character) == ""


def test_ticks_are_typed_from_paper_and_shown(db):
    table = Table("custom", house=games()["percentile"])
    typed = {"name": "Ida", "sheet.ticked": ["Spot"], "sheet.group_characteristics.listed.dex": "10"}
    typed |= {"sheet.group_skills.listed.dodge": "45"}

    page = table.player.open(table.url("paper_character")).press("Send to", typed)

    assert (table.player.sheet.ticks, table.player.sheet.stats["Dodge"]) == (("Spot",), 25)
    assert "Spot ✓ Ticked" in page


def test_an_empty_form_treats_a_groups_stats_alike_and_says_what_to_type(db):
    table = Table("custom", house=games()["tables"])

    form = table.player.open(table.url("paper_character"))

    assert {form.value(f"sheet.group_abilities.listed.{name}") for name in ("str", "dex", "cha")} == {""}
    assert "Skills Type the whole bonus, such as +5," in form
    assert "First class 1 pick, counted as already made" in form


def test_the_only_thing_to_award_is_chosen_already(db):
    table = fighter()
    table.gm.open("/queue/").press("Accept")

    table.gm.open(table.url("award", "award")).press("Give an award", {"award.times": "5"})

    assert table.player.sheet.points == {"XP": 2705}
