"""A GM writes a class as its table."""

from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from campaigns.campaign.models import Role
from campaigns.game_editor.game_drafts import game_draft_of
from campaigns.game_editor.models import GameDraft
from tests.game_editor.scenes import add, definition, edit, edit_thing, editor, error_at, save, thing
from tests.past.test_stat_blocks import bring
from tests.site.making import begin, review
from tests.site.table import Table
from tests.steps import step

TABLES = (Path(__file__).parent.parent / "rules" / "games" / "tables.toml").read_text()
FIGHTER = """The Fighter
Level\tXP\tProficiency Bonus\tFeatures\tSecond Wind\tTricks Known\tTitle
1st\t0\t+2\tSecond Wind, Fighting Style\t2\t—\tRecruit
2nd\t300\t+2\tAction Surge\t2\t1\tVeteran
3rd\t900\t+2\tSubclass feature\t2\t1\tSergeant
4th\t2,700\t+2\tFeat\t3\t2\tCaptain
5th\t6,500\t+3\tExtra Attack, Feat\t3\t2\tHero"""
SHORT = "Level Features\n1st Second Wind\n2nd Feat"


@pytest.fixture
def empty(db):
    return Table("custom")


@pytest.fixture
def tables(db):
    return Table.playing(TABLES)


def pasted(table, text, **typed):
    return editor(table).follow("Add a class").press("Read the table", paste=text, **typed)


def grid(table, name, person=None):
    return (person or table.gm).open(f"{table.url('class_table')}?stat={name}")


def class_of(table, name):
    return definition(table)["groups"]["Classes"]["names"][name]


def pick(choice, name):
    return step("pick", choice=choice, name=name)


def make_a_fighter(table):
    review(table.player, begin(table.player, pick("First class", "Fighter"))).press("Start playing")


def values(table):
    return table.player.sheet.values(table.campaign.ruleset.house)


def test_a_pasted_table_is_shown_as_it_is_read_and_then_makes_a_class_of_an_empty_game(empty):
    page = editor(empty).follow("Add a class").press("Keep in", paste=FIGHTER)

    assert not GameDraft.objects.exists()
    for said in (
        "Nothing is kept yet.",
        "Proficiency Bonus is a new derived number. By level: 2, 2, 2, 2, 3.",
        "Tricks Known is a new choice. By level: 0, 1, 1, 2, 2.",
        "Left out: Title.",
        "Action Surge A new feature, from level 2.",
        "Subclass feature It isn't kept.",
        "One more pick of Feats, a new choice, at levels 4 and 5.",
    ):
        assert said in page
    page.press("Keep in")
    game = definition(empty)
    assert class_of(empty, "Fighter") == {
        "grants": {"Second Wind": 1, "Fighting Style": 1, "Action Surge": 2, "Extra Attack": 5},
        "adds": {"Proficiency Bonus": [2, 2, 2, 2, 3], "Second Wind total": [2, 2, 2, 3]},
        "picks": {"Tricks Known": [0, 1, 1, 2], "Feats": [0, 0, 0, 1, 2]},
        "max": 5,
    }
    assert game["points"] == {"XP": {"next": "CHOOSE(Level, 300, 900, 2700, 6500, 0)"}}
    assert (
        game["choices"]["Class levels"]["count"] == "(XP >= 300) + (XP >= 900) + (XP >= 2700) + (XP >= 6500)"
    )
    assert (game["choices"]["Feats"], game["choices"]["Tricks Known"]) == (
        {"from": ["Feats"], "approval": True},
        {"from": ["Tricks"]},
    )
    assert game["creation"] == [{"title": "Class", "choices": ["First class"]}]
    assert game_draft_of(empty.campaign).mistakes == []


@pytest.mark.parametrize("gain", ["xp", "awarded"])
def test_a_player_takes_the_class_levels_up_picks_a_feat_and_gets_a_later_feature(empty, gain):
    form = pasted(empty, SHORT, name="Fighter", gain=gain)
    form.press("Keep in", {"cell-1.2": "300"} if gain == "xp" else {})
    add(empty, "a group", name="Abilities", more="STR", start="10")
    feats = editor(empty).follow("Edit Feats").press("Add them", more="Brawny")
    feats.press("Edit Brawny").press("Keep in", {"adds-name.0": "STR"})
    save(empty)

    make_a_fighter(empty)
    award = step("award", name="XP", times=300) if gain == "xp" else step("award", name="A level")
    empty.gm.award(empty.player.character, award)
    empty.player.submit(pick("Class levels", "Fighter"))
    empty.stock_library("Feats|Brawny||must have lifted a cow")
    assert "Needs a ruling: must have lifted a cow" in empty.player.page("level_up")
    empty.gm.approve(empty.player.propose(pick("Feats", "Brawny")))
    offered = grid(empty, "Fighter").press("Keep in", {"cell-0.2": "Action Surge"})
    assert "Action Surge A new feature, from level 2." in offered
    assert "New: Action Surge" in offered
    assert "Action Surge would be a new feature. If that is right, press Keep again." in offered
    assert "Action Surge" in offered.soup.find(id="meaning").text
    offered.press("Keep in")
    save(empty)

    had = {"Fighter": 2, "Second Wind": 1, "Action Surge": 1, "Brawny": 1, "STR": 11}
    assert had.items() <= values(empty).all_values.items()


@pytest.mark.parametrize(("level", "owed"), [(2, 1), (3, 0)])
def test_a_character_from_paper_keeps_a_level_that_their_xp_has_earned(empty, level, owed):
    pasted(empty, column("XP", "0 300 900"), name="Corsair").press("Keep in")
    save(empty)

    olo, _ = bring(empty, f"Olo\nCorsair {level}\nXP 900")

    game = olo.ruleset.house
    assert olo.sheet.values(game).picks_left(game.choices["Class levels"]) == owed


def test_every_reading_can_be_changed_before_it_is_kept(tables):
    page = pasted(
        tables, "Level\tFeatures\tKi\tGrit\n1\tSecond Wnid, Boon\t1\t2\n2\tTough, Roar\t1\t3", name="Monk"
    )
    assert "If you meant Second Wind, call it that." in page
    assert "The game's Tough, from level 2." in page

    page.press(
        "Keep in",
        {
            **{
                "called-second_wnid": "second wind",
                "is-roar": "nothing",
                "is-boon": "picks",
                "called-boon": "Feats",
            },
            **{"column-counting.1": "gains", "column-name.1": "Hit points", "column-grit": "left-out"},
        },
    )

    assert class_of(tables, "Monk") == {
        "grants": {"Second Wind": 1, "Tough": 2},
        "adds": {"Hit points": [1, 2]},
        "picks": {"Feats": [1]},
        "max": 2,
    }
    assert definition(tables) | {"groups": {}} == tables.campaign.house_rules | {"groups": {}}


def test_a_grid_keeps_what_it_doesnt_show_and_changes_nothing_untouched(tables):
    for name in ("Fighter", "Wizard", "Champion", "Soldier"):
        assert "This is the game in play" in grid(tables, name).press("Keep in"), name
    before = class_of(tables, "Fighter")

    grid(tables, "Fighter").press("Add a level").press("Keep in", {"cell-2.7": "3", "cell-3.7": "23000"})

    assert class_of(tables, "Fighter") == before | {
        "picks": before["picks"] | {"Feats": [0, 0, 0, 1, 1, 2, 3]},
        "max": 7,
    }
    assert definition(tables)["points"]["XP"]["next"].endswith("14000, 23000, 0)")
    assert definition(tables)["choices"]["Class levels"]["count"].endswith("+ (XP >= 23000)")


def test_pasting_again_replaces_the_columns_and_doubles_nothing(empty):
    pasted(empty, FIGHTER).press("Keep in")
    before = definition(empty)

    grid(empty, "Fighter").press("Read the table", paste=FIGHTER).press("Keep in")

    assert definition(empty) == before


def test_keep_asks_about_skipped_rows_and_missing_levels_though_the_page_has_told_of_them(empty):
    said = "1 row of the table would be skipped. The table has no row for level 2."
    page = pasted(empty, "Level\tKi\n1\t2\nTwo\t3\n3\t4", name="Monk")
    assert said in page
    assert "The table is in the grid" not in page

    page = page.press("Read it again").press("Keep in")
    assert f"Nothing is kept yet. {said}" in page
    assert not GameDraft.objects.exists()
    page.press("Keep in")

    assert class_of(empty, "Monk")["adds"] == {"Ki": [2, 2, 4]}


def test_a_column_that_a_new_table_lacks_is_named_and_is_replaced_by_one_called_after_it(empty):
    pasted(empty, column("HP gained", "8 5"), name="Monk").press("Keep in", {"column-name.1": "Hit points"})

    page = grid(empty, "Monk").press("Read the table", paste=column("HP gained", "8 6")).press("Keep in")
    assert "Nothing is kept yet. The table doesn't replace Hit points" in page
    page = page.press("Read it again", {"column-name.1": "hit points"})
    page = page.press("Read it again", {"column-name.1": "Grit"})
    assert "Hit points would be left out." in page
    page.press("Keep in", {"column-name.1": "hit points"})

    assert class_of(empty, "Monk")["adds"] == {"Hit points": [8, 14]}
    assert "HP gained" not in str(definition(empty))


@pytest.mark.parametrize("heading", ["Prof. Bonus", "PB"])
def test_a_heading_that_is_short_for_one_of_the_games_numbers_is_asked_about(empty, heading):
    pasted(empty, column("Proficiency Bonus", "2 2"), name="Monk").press("Keep in")

    page = pasted(empty, column(heading, "2 3"), name="Seer").press("Keep in")
    assert f"Nothing is kept yet. {heading} would be new beside the game's Proficiency Bonus" in page
    page.press("Keep in", {"column-name.1": "Proficiency Bonus"})

    assert class_of(empty, "Seer")["adds"] == {"Proficiency Bonus": [2, 3]}


def test_a_pick_that_is_named_and_also_in_its_column_counts_once(empty):
    pasted(empty, SHORT, name="Fighter").press("Keep in")

    page = grid(empty, "Fighter").press("Keep in", {"cell-0.2": "Feat"})
    assert "The column for Feats counts this pick already." in page
    page.press("Keep in")
    assert class_of(empty, "Fighter")["picks"] == {"Feats": [0, 1]}

    page = grid(empty, "Fighter").press("Keep in", {"cell-0.1": "Feat", "cell-0.2": "Feat"})
    assert "One more pick of Feats at level 1." in page
    page.press("Keep in")
    assert class_of(empty, "Fighter")["picks"] == {"Feats": [1, 2]}


def test_a_class_comes_from_one_sheet_of_a_workbook(empty):
    book, saved = Workbook(), BytesIO()
    for row in (["The Reaver"], ["Level", "Features"], [1, "Rage"]):
        book.active.append(row)
    seer = book.create_sheet("Seer")
    for row in (["Level", "Gifts", "Spell Slots"], ["", "", "1st", "2nd"], [1, "Omen", 2], [2, "", 3, 1]):
        seer.append(row)
    for cells in ("A1:A2", "B1:B2", "C1:D1"):
        seer.merge_cells(cells)
    book.save(saved)

    page = pasted(empty, "", file=SimpleUploadedFile("classes.xlsx", saved.getvalue()))
    assert page.soup.find("input", {"name": "name"})["value"] == "Reaver"
    page.press("Read it again", sheet="1").press("Keep in")

    assert class_of(empty, "Seer") == {
        "grants": {"Omen": 1},
        "adds": {"Level 1 slots": [2, 3], "Level 2 slots": [0, 1]},
        "max": 2,
    }


def test_an_odd_value_is_asked_about_once_and_a_repeated_level_is_fixed(empty):
    page = pasted(empty, "Level\tKi\n1\t2\n2\t4\n2\t6\n4\tlots\n5\tlots", name="Monk").press("Keep in")
    assert "A cell can't be read." in page
    assert not GameDraft.objects.exists()
    (box,) = page.soup.select("#odd-values input")

    page = page.press("Read it again", {box["name"]: "9"})
    assert "Row 4: Level 2 is there twice." in page
    page.press("Read it again", {"cell-0-3-0": "3"}).press("Keep in")

    assert class_of(empty, "Monk")["adds"] == {"Ki": [2, 4, 6, 9]}


def test_what_is_typed_in_the_grid_outlasts_an_import_and_its_answers(empty):
    page = editor(empty).follow("Add a class").press("Add a column", {"name": "Monk", "cell-0.4": "Leap"})
    page = page.press(
        "Read the table",
        {"column-name.1": "Grit", "cell-1.1": "7", "cell-0.2": "Kick"},
        paste=column("Ki", "1 2"),
    )
    assert "What you typed at level 2 stays." in page
    assert not page.soup.select("select[name='column-kind.1']")

    page = page.press("Read it again", {"cell-1.2": "5", "column-name.1": "Chi", "column-ki": "picks"})
    page = page.press("Read it again", {"column-ki": "adds"}).press("Close these questions")
    assert "Its first rows" not in page
    page.press("Keep in")

    assert class_of(empty, "Monk") == {
        "grants": {"Kick": 2, "Leap": 4},
        "adds": {"Chi": [1, 5], "Grit": [7]},
        "max": 4,
    }


def test_leaving_an_imported_column_out_brings_back_the_one_that_it_replaced(empty):
    pasted(empty, column("Ki", "1 2"), name="Monk").press("Keep in")

    page = grid(empty, "Monk").press("Read the table", paste=column("Ki", "8 9"))
    page.press("Keep in", {"column-ki": "left-out"}).press("Keep in")

    assert class_of(empty, "Monk")["adds"] == {"Ki": [1, 2]}


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"cell-1.2": "lots"}, "cell-1.2", "“lots”, in Fighter subclass at level 2, isn't a whole number."),
        ({"cell-3.3": "200"}, "cell-3.3", "It must be more than level 2."),
        ({"cell-0.3": "Level"}, "called-level", "The game has something called Level already."),
        ({"column-name.1": "Feats"}, "column-name.2", "Another column is for Feats too."),
        ({"column-name.1": "Fighter skills"}, "column-name.1", "Fighter has a formula for Fighter skills."),
        ({"column-kind.1": "adds", "column-name.1": "Fighter"}, "column-name.1", "circle"),
        ({"paste": "Strong."}, "paste", "No line begins with a level"),
    ],
)
@pytest.mark.slow
def test_what_is_wrong_shows_at_its_field(tables, typed, field, message):
    page = grid(tables, "Fighter").press("Keep in", typed)

    assert message in error_at(page, field)
    assert set(typed.values()) <= {each for (each,) in page.form_data(page.soup.find(id="editor")).values()}


def test_a_class_follows_the_level_that_a_game_has_already(db):
    table = Table.playing("classes-and-levels")

    pasted(table, "Level Features\n1 Song\n3 Lore", name="Bard").press("Keep in").press("Keep in")

    bard = definition(table)["groups"]["Class"]["names"]["Bard"]
    assert bard == {"grants": {"Song": 1, "Lore": 3}, "follows": "Level"}


def test_two_gms_tables_are_merged_and_follow_renames(tables):
    gus = tables.seat("gus", Role.GM)
    form, clashing = grid(tables, "Fighter", gus), grid(tables, "Fighter", gus)
    grid(tables, "Fighter").press("Keep in", {"cell-2.6": "3"})
    edit(tables, "Features", name="Gifts")
    edit_thing(tables, "Fighter", name="Warrior")

    form.press("Keep in", {"cell-0.3": "Grit"}).press("Keep in")

    assert (
        class_of(tables, "Warrior")["grants"]["Grit"],
        class_of(tables, "Warrior")["picks"]["Feats"][5],
    ) == (3, 3)
    assert "Grit in Gifts" in thing(tables, "Grit")
    assert "Someone else has changed “Warrior's picks of Feats” to: 0, 0, 0, 1, 1, 3." in clashing.press(
        "Keep in", {"cell-2.1": "1"}
    )


def test_two_gms_can_each_add_a_first_class(empty):
    forms = [pasted(empty, SHORT, name=name) for name in ("Fighter", "Rogue")]

    for form in forms:
        form.press("Keep in")

    assert list(game_draft_of(empty.campaign).game.groups["Classes"].names) == ["Fighter", "Rogue"]
    assert len(definition(empty)["creation"]) == 1


def column(heading, cells):
    rows = (f"{level}\t—\t{cell}" for level, cell in enumerate(cells.split(), 1))
    return "\n".join([f"Level\tFeatures\t{heading}", *rows])


@pytest.mark.parametrize(
    ("heading", "cells", "adds", "said"),
    [
        ("THAC0", "19 19 17 17", {"THAC0": [19, 19, 17]}, "It falls at level 3."),
        ("Aim", "+2 +2 +3 +3 +2", {"Aim": [2, 2, 3, 3, 2]}, "It falls at level 5."),
        ("HP gained", "8 5 5", {"HP gained": [8, 13, 18]}, "Added up level by level: 8, 13, 18."),
        ("Flare Dice", "1d6 2d6", {"Flare Dice (d6)": [1, 2]}, "as the number of d6: 1, 2."),
        ("Fists", "d4 d6", {"Fists (die size)": [4, 6]}, "as the die's sides: 4, 6."),
    ],
)
def test_a_column_is_kept_as_typed_unless_its_heading_says_to_add_up(empty, heading, cells, adds, said):
    page = pasted(empty, column(heading, cells), name="Keeper")
    page.press("Keep in")
    grid(empty, "Keeper").press("Read the table", paste=column(heading, cells)).press("Keep in")

    assert said in page
    assert class_of(empty, "Keeper")["adds"] == adds


def test_xp_that_falls_is_a_mistake_at_its_cell(empty):
    page = pasted(empty, column("XP", "0 300 900 270 6500"), name="Keeper").press("Keep in")

    assert "It must be more than level 3." in error_at(page, "cell-1.4")
    assert not GameDraft.objects.exists()


@pytest.mark.parametrize(
    ("cells", "typed", "thresholds"),
    [
        ("0 2,000 4,000 8,000 16,000", {}, "300, 900, 2700, 6500"),
        ("0 2,000 4,000 8,000", {}, "300, 900, 2700, 6500"),
        ("0 300 900 — —", {}, "300, 900, 2700, 6500"),
        ("0 2,000 4,000 8,000 16,000 32,000", {}, "300, 900, 2700, 6500, 32000"),
        ("0 2,000 4,000 8,000 16,000", {"replaces_xp": "on"}, "2000, 4000, 8000, 16000"),
    ],
)
def test_the_games_xp_stays_unless_a_second_class_is_told_to_replace_it(empty, cells, typed, thresholds):
    pasted(empty, FIGHTER).press("Keep in")

    page = pasted(empty, column("XP", cells), name="Mage")
    page.press("Keep in", typed)

    assert "This XP isn't the game's, which is 300 / 900 / 2,700 / 6,500" in page
    assert class_of(empty, "Mage")
    assert definition(empty)["points"]["XP"]["next"] == f"CHOOSE(Level, {thresholds}, 0)"


def test_a_short_class_cant_give_the_game_xp_that_passes_a_later_level(empty):
    pasted(empty, FIGHTER).press("Keep in")

    page = pasted(empty, column("XP", "0 2,000 4,000 8,000"), name="Mage").press("Keep in", replaces_xp="on")

    assert "The game's level 5 takes 6,500 XP, so level 4 must take less." in error_at(page, "cell-1.4")


def test_a_reopened_table_has_xp_after_the_level(tables):
    assert [each.text for each in grid(tables, "Fighter").soup.select("#grid thead th")][:2] == [
        "Level",
        "XP",
    ]
