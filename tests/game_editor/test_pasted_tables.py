"""A class table is read the same however it was copied, or else the refusal says why."""

import pytest

from campaigns.game_editor.class_tables.grid import GridColumn, Kind
from campaigns.game_editor.class_tables.pasting import read_pasted_table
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
    "commas and a title": "The Reaver,,,,\n\nLevel,Proficiency Bonus,Features,Rages,Rage Damage\n"
    '1,+2,"Rage, Thick Hide (light, heavy)",2,+2\n2,+2,—,2,+2\n3,+3,Keen Nose,3,+10 ft.',
    "commas with no quotes": "Level, Proficiency Bonus, Features, Rages, Rage Damage\n"
    "1, +2, Rage, Thick Hide (light, heavy), 2, +2\n2, +2, —, 2, +2\n3, +3, Keen Nose, 3, +10 ft.",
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


@pytest.mark.parametrize("text", COPIES.values(), ids=COPIES)
def test_every_way_of_copying_gives_the_same_table(text):
    assert read_pasted_table(text) == ("Reaver" * ("Reaver" in text), HEADINGS, ROWS, [])


@pytest.mark.parametrize(
    "header",
    [
        "Level\tFeatures\tCantrips Known\tSpell Slots per Spell Level\n1st\t2nd\n",
        "\t\t\t—Spell Slots—\t\nLevel\tFeatures\tCantrips Known\t1\t2\n",
        "Level\tFeatures\tCantrips Known\tSpell Slots\t\n\t\t\t1st\t2nd\n",
        "—Spell Slots per Spell Level—\nLevel Features Cantrips Known 1st 2nd\n",
        "Level Features Cantrips Known Spells per Day\n1st 2nd\n",
    ],
)
def test_spell_slots_are_named_from_the_heading_over_them(header):
    rows = "1st\tLore\t3\t2\t—\n2nd\t—\t3\t3\t1"

    table = read_pasted_table(header + (rows if "\t" in header else rows.replace("\t", " ")))

    assert table.headings == ["Features", "Cantrips Known", "Level 1 slots", "Level 2 slots"]
    assert table.rows == {1: ["Lore", "3", "2", "—"], 2: ["—", "3", "3", "1"]}


def test_what_cant_be_read_is_told_and_never_guessed():
    table = read_pasted_table("Level Grit Of Old Features\n1 2 3 Rage\n2 2 4 Roar\n*Twice a day.")

    assert table.headings == ["Column 2", "Column 3", "Features"]
    assert table.skipped == ["Level Grit Of Old Features", "*Twice a day."]


def test_the_levels_need_not_come_first_or_have_headings():
    assert read_pasted_table("XP\tLevel\n0\t1\n2,000\t2")[1:3] == (["XP"], {1: ["0"], 2: ["2,000"]})
    assert read_pasted_table("Level 1: Rage, Roar\nLevel 3: Bite").rows == {1: ["Rage, Roar"], 3: ["Bite"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fighters are strong.", "No line begins with a level"),
        ("Level\tFeatures", "No line begins with a level"),
        ("Level\tFeatures\n1\tRage\n1\tRoar", "Level 1 is there twice"),
        ("Level Features\n1st Rage\n2nd Roar\n1st Bite", "Level 1 comes after level 2"),
        ("Level,Ki,Features\n#REF!,2,Rage\n2,3,Roar", "The line “#REF! 2 Rage” has no level"),
        ("1, " + "Rage, " * 200, "more than 150 cells"),
        ("Level\tFeatures\n1\tRage\n99\tRoar", "from 1 to 40"),
        ("Level,XP,Features\n1,0,Rage\n2,2,700,Roar", "Level 2 has more cells than there are headings"),
        (
            "Level Features 1st 2nd\n1 Lore 2\n2 Wit 3\n3 Song 4 2\n4 Jest 4 3",
            "Put a dash in each empty cell",
        ),
        ('Level,Features\n1,"Rage', "quotation mark that isn't closed"),
    ],
)
def test_a_table_with_two_readings_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read_pasted_table(text)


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
