"""Fifth-edition characters who come in from paper."""

import pytest

from campaigns.characters.models import Character
from rules.games.custom.display import cap_warnings
from tests.game_editor.scenes import edit, save
from tests.past.scenes import INPUTS, answer, marks, not_used, paste, questions
from tests.site.pages import text_of
from tests.site.table import Table
from tests.starters.fifth_edition import GAME, RULESET, SYSTEM, pick
from tests.steps import step

WIZARD = """Ilsa
Dwarf Wizard 6 (Evoker)
Background: Sage
STR 8 DEX 14 CON 15 INT 18 WIS 12 CHA 10
Saves: INT +7, WIS +4
Skills: Arcana +10, History +7, Insight +4, Investigation +7
Feats: Magic Initiate (Wizard), Ability Score Improvement
Spells: Magic Missile, Shield, Mage Armor, Sleep, Burning Hands, Detect Magic, Misty Step, Scorching Ray,
Web, Fireball, Counterspell, Fly"""
MONK = "Mo\nMonk 6\nDEX 18"
WEAPONS = {"Spear": "+7", "Dagger": "+7", "Shortsword": "+8"}


@pytest.fixture
def table(db):
    return Table("fifth-edition")


def added(form, typed=()):
    sent = form.press("Add to the party", dict(typed))
    if "may have picks that you haven't used" in sent:
        sent.press("Add to the party")
    return Character.objects.latest("pk")


def with_weapon_rows(form):
    """Return the form with a row for each weapon, and what to type in them."""
    typed = {}
    for row, (name, bonus) in enumerate(WEAPONS.items()):
        form = form.press("Add weapon")
        path = f"sheet.group_weapons.added.{row}"
        typed |= {f"{path}.key": name, f"{path}.value.value": bonus}
    return form, typed


def weapons_of(character):
    values = character.sheet.values(GAME)
    return {stat.name: values.rating(stat) for stat in values.held(GAME.groups["Weapons"])}


def test_weapons_at_their_plain_bonus_are_kept_when_pasted_or_typed(table):
    pasted = added(paste(table, f"{MONK}\nWeapons: Spear +7, Dagger +7, Shortsword +8"))
    typed = added(*with_weapon_rows(paste(table, "Jo\nMonk 6\nDEX 18")))

    assert (pasted.name, typed.name) == ("Mo", "Jo")
    assert weapons_of(pasted) == weapons_of(typed) == WEAPONS


def test_a_correction_adds_and_keeps_weapons_at_their_plain_bonus(table):
    mo = added(paste(table, MONK))
    url = f"/characters/{mo.pk}/correct/"

    for form, typed in with_weapon_rows(table.gm.open(url)), (None, {"sheet.numbers.xp": "5"}):
        review = (form or table.gm.open(url)).press("Review the", typed)
        review.press("Apply the correction", {"story": "Left off the paper."})

        assert weapons_of(Character.objects.get(pk=mo.pk)) == WEAPONS


@pytest.mark.parametrize(
    ("classes", "xp", "level", "owed"),
    [
        ("Wizard 1", 0, 1, 0),
        ("Wizard 6", 0, 6, 0),
        ("Wizard 6", 22999, 6, 0),
        ("Wizard 6", 23000, 6, 1),
        ("Wizard 20", 0, 20, 0),
        ("Fighter 3, Wizard 2", 0, 5, 0),
        ("Fighter 3, Wizard 2", 23000, 5, 2),
    ],
)
def test_a_level_is_owed_only_for_typed_xp_and_none_is_over_a_limit(table, classes, xp, level, owed):
    form = paste(table, f"Ro\n{classes}\nSTR 14 INT 14\nXP {xp}")
    sheet = added(answer(form, "Wizard") if "," in classes else form).sheet
    levels = GAME.choices["Class levels"]

    assert cap_warnings(sheet, GAME) == []
    assert sheet.values(GAME).picks_left(levels) == owed
    assert len(sheet.picks.get(levels.name, ())) == level - 1
    if level < 20:
        steps = SYSTEM.read_steps([step("award", name="Milestone"), pick(levels.name, "Wizard")])
        assert RULESET.apply(sheet, steps).values(GAME).picks_left(levels) == owed


def test_a_level_that_the_xp_has_not_earned_cannot_be_called_unused(table):
    page = paste(table, f"{MONK}\nPicks left for Class levels 1")

    assert "Class levels has 0 picks left" in page


def test_a_wizards_ordinary_lines_are_read(table):
    form = paste(table, WIZARD)

    assert (not_used(form), marks(form)["Misty Step"]) == ([], "Level 2 spells")
    values = added(form).sheet.values(GAME)
    had = ["Dwarf", "Evoker", "INT save", "Magic Initiate (Wizard)", "Ability Score Improvement", "Sleep"]
    assert [values.all_values[name] for name in ("Wizard", "INT", *had)] == [6, 18, *[1] * len(had)]


@pytest.mark.parametrize(
    ("name", "options", "scores", "ratings", "picks"),
    [
        (
            "sheet-web-page",
            [],
            [12, 18, 14, 8, 15, 10],
            {"Ranger": "5", "DEX save": "+7", "Stealth": "+10"},
            {"Species": ("Elf",), "Elven Lineage": ("Wood Elf",), "First class": ("Ranger",)},
        ),
        (
            "sheet-pdf",
            ["Yes"],
            [14, 10, 13, 8, 16, 12],
            {"Cleric": "3", "WIS save": "+5", "Medicine": "+5"},
            {"Background": ("Acolyte",), "Divine Order": ("Protector",), "Cleric subclass": ("Life Domain",)},
        ),
        (
            "sheet-virtual-table",
            ["No", "Name: Pell Varrow"],
            [8, 17, 14, 13, 10, 12],
            {"Rogue": "4", "INT save": "+3", "Stealth": "+7", "Dagger": "+5"},
            {"Species": ("Halfling",), "Rogue subclass": ("Thief",), "Expertise": ("Stealth", None)},
        ),
        (
            "sheet-chat-bot",
            ["Fighter"],
            [16, 12, 14, 15, 10, 8],
            {"Fighter": "3", "Wizard": "2", "CON save": "+5", "Arcana": "+5", "Longsword": "+6"},
            {"First class": ("Fighter",), "Species": ("Human",)},
        ),
        (
            "block-2014",
            ["Yes"],
            [8, 14, 13, 16, 12, 10],
            {"Wizard": "3", "INT save": "+5", "Sleight of Hand": "+4"},
            {"Wizard subclass": ("Evoker",), "Prepared Wizard spells": ("Shield", "Sleep")},
        ),
        (
            "block-2024",
            [],
            [17, 14, 14, 8, 12, 10],
            {"Barbarian": "2", "STR save": "+5", "Perception": "+3"},
            {"Species": ("Orc",), "Melee weapon masteries": ("Greataxe", "Handaxe")},
        ),
    ],
)
def test_a_sheet_is_read_as_common_tools_print_it(table, name, options, scores, ratings, picks):
    page = paste(table, (INPUTS / f"{name}.txt").read_text())

    assert len(questions(page)) == len(options)
    sheet = added(answer(page, *options) if options else page).sheet

    values = sheet.values(GAME)
    assert [values.value(stat) for stat in GAME.groups["Abilities"].stats] == scores
    assert {each: values.rating(GAME.stats[each]) for each in ratings} == ratings
    assert {each: sheet.picks.get(each) for each in picks} == picks


def test_numbers_that_the_sheet_does_not_come_to_are_in_the_notes(table):
    page = paste(
        table,
        "Brom\nDwarf Fighter 5\nSTR 8 (-1) DEX 10 CON 16\nAC 10\nHP 58\nSpeed 25 ft.\n3,450 xp\nINITIATIVE",
    )

    assert "58 in the text, and 54 in the form. To close the gap, change “Hit point adjustment”." in page
    assert marks(page)["AC 10"] == "Worked out"
    brom = added(page, {"sheet.group_hit_point_adjustment.listed.hit_point_adjustment": "+4"})
    assert (brom.notes, brom.sheet.points["XP"]) == ("Speed 25 ft\nINITIATIVE", 3450)
    assert not_used(paste(table, "Bo\nBard 4\nCON 12\nHP: 19/27")) == ["HP: 19/27"]


def test_a_weapons_rating_is_its_bonus_to_hit(table):
    page = paste(table, f"{MONK}\nShortsword +1: +8 to hit, 1d6+5\nDagger: Attack: +7 to hit. Hit: 1d4")

    assert weapons_of(added(page)) == {"Dagger": "+7", "Shortsword": "+8"}


def test_a_cleric_prepares_no_wizard_spells_and_is_told_of_the_picks_that_the_text_lacks(table):
    page = paste(table, "Maren\nCleric 5\nPrepared: Bless, Aid\nPrepared Wizard spells: Sleep")

    assert (marks(page)["Bless"], not_used(page)) == ("Level 1 spells", ["Sleep"])
    [warning] = map(text_of, page.soup.select("#stat-block p.warning"))
    assert "Divine Order (1)" in warning
    assert "Cleric spells (7)" in warning
    maren = added(page, {"sheet.choice_picks.cleric_spells.number": "7"})
    assert maren.sheet.picks["Cleric spells"] == ("Bless", "Aid")


def test_the_editor_keeps_what_names_are_also_called(table):
    edit(table, "The game", title="Ours")
    save(table)

    assert table.campaign.system.title == "Ours"
    assert marks(paste(table, "Ro\nStrength 15"))["Strength 15"] == "Abilities"


def test_a_level_that_the_text_lacks_or_contradicts_is_pointed_out(table):
    assert "Fighter's Level" in paste(table, "Ro\nFighter")
    assert "Level is 5 in the text, and 4 in the form." in paste(table, "Ro\nLevel 5\nFighter 4")


@pytest.mark.parametrize(
    ("label", "has_the_spell"), [("Spells", 1), ("Gear", 0), ("EQUIPMENT", 0), ("Inventory", 0)]
)
def test_a_shield_that_is_carried_is_not_the_spell(table, label, has_the_spell):
    line = f"{label}: Shield"

    ro = added(paste(table, f"Ro\nWizard 3\nINT 16\n{line}"))

    assert ro.sheet.values(GAME).all_values.get("Shield", 0) == has_the_spell
    assert (line in ro.notes) != has_the_spell


def test_prepared_spells_that_the_paper_does_not_name_are_left_to_pick(table):
    ilsa = added(paste(table, f"{WIZARD}\nPrepared Wizard spells: Sleep"))

    page = table.gm.open(f"/characters/{ilsa.pk}/level-up/?page=choice-prepared_wizard_spells")

    assert ilsa.sheet.picks["Prepared Wizard spells"] == ("Sleep",)
    assert [text_of(each) for each in page.soup.select(".pick-rows .ticked label b")] == ["Sleep"]
    assert "Choose 9." in page


def test_headings_are_the_groups_own_names(table):
    mo = added(paste(table, MONK))

    for url in table.url("library"), f"/characters/{mo.pk}/own-lines/":
        assert "Abilities" in [text_of(each) for each in table.gm.open(url).soup.select("h3")]
    assert table.gm.open(table.url("paper_character")).find("button", "Add magic bonus")


def test_swapping_a_pick_that_the_paper_did_not_name_speaks_of_no_other_thing(table):
    wi = added(paste(table, "Wi\nWarlock 3\nCHA 16\nInvocations: Agonizing Blast\nCantrips: Eldritch Blast"))
    assert wi.sheet.picks["Agonizing Blast cantrips"] == (None,)
    page = table.gm.open(f"/characters/{wi.pk}/level-up/?page=choice-agonizing_blast_cantrips")

    review = page.tick("Eldritch Blast", untick=["An unnamed pick"]).press("Show Review")

    assert "Give back an unnamed pick (Agonizing Blast cantrips)" in review
    review.press("Apply now")
    assert Character.objects.get(pk=wi.pk).sheet.picks["Agonizing Blast cantrips"] == ("Eldritch Blast",)


def test_a_new_name_that_holds_a_listed_one_is_asked_about(table):
    page = paste(table, "Pip\nRace: Lightfoot Halfling\nRogue 1")

    [options] = questions(page).values()
    assert options[:2] == ["Species: Lightfoot Halfling", "Species: Halfling"]


def unfolded(form):
    return [text_of(each) for each in form.soup.select("#sheet-fields details[open] > summary > b")]


def test_only_the_lists_that_are_in_use_are_unfolded(table):
    assert unfolded(table.gm.open(table.url("paper_character"))) == []
    pasted = paste(table, MONK)
    assert unfolded(pasted) == ["Classes"]

    correction = table.gm.open(f"{added(pasted).get_absolute_url()}correct/")
    assert unfolded(correction) == []
    with_row = correction.press("Add weapon")
    assert unfolded(with_row) == ["Weapons"]
    row = {"sheet.group_weapons.added.0.key": "Spear", "sheet.group_weapons.added.0.value.value": "lots"}
    assert unfolded(with_row.press("Review the difference", row)) == ["Weapons"]
