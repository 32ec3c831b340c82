"""A class table is read the same however it was copied, or else the refusal says why."""

import pytest

from campaigns.game_editor.class_tables.grid import GridColumn, Kind
from campaigns.game_editor.class_tables.guessing import Guesser
from campaigns.game_editor.class_tables.importing import ClassImporter
from campaigns.game_editor.class_tables.pasting import read_pasted
from campaigns.game_editor.forms.table_readings import COLUMN_KINDS
from rules.engine.refusals import Refusal

HEADINGS = ["Proficiency Bonus", "Features", "Rages", "Rage Damage"]
ROWS = {
    1: ["+2", "Rage, Thick Hide (light, heavy)", "2", "+2"],
    2: ["+2", "—", "2", "+2"],
    3: ["+3", "Keen Nose", "3", "+10 ft."],
}
COPIES = {
    "tabs": "Level\tProficiency Bonus\tFeatures\tRages\tRage Damage\r\n"
    "1st\t+2\tRage, Thick Hide (light, heavy)\t2\t+2\r\n2nd\t+2\t—\t2\t+2\r\n"
    "3rd\t+3\tKeen Nose\t3\t+10\u00a0ft.\r\n",
    "a web page with line breaks in cells": "The Reaver\nLevel\tProficiency\nBonus\tFeatures\tRages\tRage\n"
    "Damage\n1st\t+2\tRage\nThick Hide (light, heavy)\t2\t+2\n2nd\t+2\t—\t2\t+2\n"
    "3rd\t+3\tKeen Nose\t3\t+10 ft.\n",
    "commas and a title": "The Reaver,,,,\n\nLevel,Proficiency Bonus,Features,Rages,Rage Damage\n"
    '1,+2,"Rage, Thick Hide (light, heavy)",2,+2\n2,+2,—,2,+2\n3,+3,Keen Nose,3,+10 ft.',
    "semicolons and two lines of headings": ";Proficiency;;;Rage\nLvl;Bonus;Features;Rages;Damage\n"
    "1;+2;Rage;2;+2\n;;Thick Hide (light, heavy);;\n2;+2;—;2;+2\n3;+3;Keen Nose;3;+10 ft.",
    "markdown": "## The Reaver\n| **Level** | Proficiency<br>Bonus | Features | Rages | Rage Damage |\n"
    "|:-:|--|--|--|--|\n| 1st | +2 | [Rage](#rage), *Thick Hide (light, heavy)* | 2 | +2 |\n"
    "| 2nd | +2 | — | 2 | +2 |\n| 3rd | +3 | Keen Nose | 3 | +10 ft. |",
    "a PDF": "Level Proficiency Bonus Features Rages Rage Damage\n"
    "1st +2 Rage, Thick Hide (light, heavy) 2 +2\n2nd +2 — 2 +2\n3rd +3 Keen Nose 3 +10 ft.",
    "a PDF with stacked headings": "The Reaver\nProficiency Rage\nLevel Bonus Features Rages Damage\n"
    "1 +2 Rage, Thick Hide 2 +2\n(light, heavy)\n2 +2 — 2 +2\n3 +3 Keen Nose 3 +10 ft.",
    "a PDF in reading order": "Reaver Features\nLevel\nProficiency\nBonus Features Rages\nRage\nDamage\n"
    "1st +2 Rage,\nThick Hide (light, heavy)\n2 +2\n2nd +2 — 2 +2\n3rd +3 Keen Nose 3 +10 ft.",
}


def importer(text, **answers):
    return ClassImporter(read_pasted(text), answers, COLUMN_KINDS, Guesser({}))


def columns(text, **answers):
    return {each.name: each.cells for each in importer(text, **answers).grid_columns()}


def skipped(text):
    return {fault.row.number: fault.reason for fault in importer(text).faults}


@pytest.mark.parametrize("text", COPIES.values(), ids=COPIES)
def test_every_way_of_copying_gives_the_same_table(text):
    assert columns(text) == dict(zip(HEADINGS, map(list, zip(*ROWS.values(), strict=True)), strict=True))
    assert (importer(text).title, skipped(text)) == ("Reaver" * ("Reaver" in text), {})


@pytest.mark.parametrize(
    "header",
    [
        "Level\tFeatures\tCantrips Known\tSpell Slots per Spell Level\n1st\t2nd\n",
        "Level\tFeatures\tCantrips\nKnown\tSpell Slots per Spell Level\n1st\t2nd\n",
        "\t\t\t—Spell Slots—\t\nLevel\tFeatures\tCantrips Known\t1\t2\n",
        "Level\tFeatures\tCantrips Known\tSpell Slots\t\n\t\t\t1st\t2nd\n",
        "—Spell Slots per Spell Level—\nLevel Features Cantrips Known 1st 2nd\n",
        "Level Features Cantrips Known Spells per Day\n1st 2nd\n",
    ],
)
def test_spell_slots_are_named_from_the_heading_over_them(header):
    rows = "1st\tLore\t3\t2\t—\n2nd\t—\t3\t3\t1"

    assert columns(header + (rows if "\t" in header else rows.replace("\t", " "))) == {
        "Features": ["Lore", "—"],
        "Cantrips Known": ["3", "3"],
        "Level 1 slots": ["2", "3"],
        "Level 2 slots": ["—", "1"],
    }


def test_what_cant_be_read_is_told_and_never_guessed():
    text = "Level Grit Of Old Features\n1 2 3 Rage\n2 2 4 Roar\n*Twice a day."

    assert columns(text) == {"Column 2": ["2", "2"], "Column 3": ["3", "4"], "Column 4": ["Rage", "Roar"]}
    assert "“Level Grit Of Old Features”" in skipped(text)[1]
    assert "“*Twice a day.”" in skipped(text)[4]
    assert "Column 2" in columns("Level Grit Pool Features Attack\n1 2 Rage 3\n2 2 Roar 4")


def test_a_line_goes_on_with_a_cell_of_words_only_inside_the_table():
    text = "Level\tKi\tFeatures\n1\t2\tHex\nFamiliar\nCackle\n2\t3\nOld hands\n3\t4\tBrew\nWitches are rare."

    assert columns(text) == {"Ki": ["2", "3", "4"], "Features": ["Hex, Familiar, Cackle", "", "Brew"]}
    assert list(skipped(text)) == [4, 6]


def test_a_cell_with_two_numbers_is_asked_about_and_is_no_feature():
    read = importer("Level\tTHAC0\tTitle\n1\t19 [0]\tVeteran\n2\t19 [0]\tWarrior")

    assert [role.label for role in read.role_of.values()] == ["Its level", "A number", "Features"]
    assert [each.label for each in read.groups["odd"]] == ["“19 [0]” under THAC0 (2 rows)"]
    assert not read.is_ready


def test_the_levels_need_not_come_first_or_have_headings():
    assert columns("XP\tLevel\n0\t1\n2,000\t2") == {"XP": ["0", "2,000"]}
    assert columns("Level 1: Rage, Roar\nLevel 3: Bite") == {"Column 2": ["Rage, Roar", "", "Bite"]}


def test_a_feature_from_a_pdf_may_end_in_a_bonus():
    assert columns("Level Special\n1st Rage\n2nd Grit +1\n3rd Roar") == {
        "Special": ["Rage", "Grit +1", "Roar"]
    }


def test_the_gm_can_say_that_two_rows_have_the_headings():
    text = "Class\tHit\nLevel\tPoints\n1\t8"

    assert columns(text) == {"Points": ["8"]}
    assert columns(text, **{"headings-0": "1 and 2"}) == {"Hit Points": ["8"]}


@pytest.mark.parametrize(
    ("text", "row", "reason"),
    [
        ("Level\tFeatures\n1\tRage\n1\tRoar", 3, "Level 1 is there twice"),
        ("Level Features\n1st Rage\n2nd Roar\n1st Bite", 4, "Level 1 is there twice"),
        ("Level,Ki,Features\n#REF!,2,Rage\n2,3,Roar", 2, "#REF!"),
        ("Level,Ki,Features\n,2,Rage\n2,3,Roar", 2, "It has no level"),
        ("Level,Ki,Features\n1,2,Rage\n,3,Roar", 3, "It has no level"),
        ("Level\tFeatures\n1\tRage\n99\tRoar", 3, "from 1 to 40"),
        ("Level,XP,Features\n1,0,Rage\n2,2,700,Roar", 3, "A cell with commas needs quotes"),
        (
            "Level, Features, Ki\n1, Rage, Roar, 2\n2, Bite, 2\n3, Maul, 3",
            2,
            "A cell with commas needs quotes",
        ),
    ],
)
def test_a_bad_or_repeated_row_is_listed(text, row, reason):
    assert reason in skipped(text)[row]
    assert importer(text).is_ready


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fighters are strong.", "No line begins with a level"),
        ("Level\tFeatures", "No line begins with a level"),
        (
            "Level Features 1st 2nd\n1 Lore 2\n2 Wit 3\n3 Song 4 2\n4 Jest 4 3",
            "Put a dash in each empty cell",
        ),
        ("Level Features 1st 2nd\n1 Lore 2\n2 Wit 3 2\n3 Song 4 2", "Level 1 has more or fewer numbers"),
        ("Level 1st 2nd\n1 2\n2 3 1\n3 4 2", "Level 1 has more or fewer numbers"),
        ("Level Features Ki\n1st Lore 2\n2nd Wit 3\n3rd Song 4\n47", "“47” is alone on its line"),
        ("Level Ki Features\n1 2 Lore\n2 3 Wit\n12\n3 4 Song", "“12” is alone on its line"),
        ('Level,Features\n1,"Rage', "Row 2"),
    ],
)
def test_a_table_with_two_readings_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read_pasted(text)


@pytest.mark.parametrize(
    ("cells", "has_totals", "totals"),
    [
        (["—", "+2", "", "3rd", "1,000", "−1"], True, [0, 2, 2, 3, 1000, -1]),
        (["2", "—", "", "+1"], False, [2, 2, 2, 3]),
        (["1d6", "1d6", "2d6"], True, [1, 1, 2]),
        (["d6", "1d8", "d10"], True, [6, 8, 10]),
        (["+5", "+6/+1", "+10 ft."], True, [5, 6, 10]),
    ],
)
def test_a_column_is_read_as_a_rulebook_writes_it(cells, has_totals, totals):
    assert GridColumn(Kind.NUMBER, "Any", cells, has_totals).totals == totals
