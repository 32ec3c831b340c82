"""How a custom game's stats are written and typed."""

import pytest

from rules.engine.refusals import InvalidValue
from rules.games.custom.game import Game
from rules.games.custom.notation import NOTATIONS, read_number, write_number
from rules.games.custom.sheet import Sheet
from rules.games.custom.typed_stats import read_stat
from tests.rules.custom_table import game

LADDER = {"min": -1, "labels": ["Poor", "Mediocre", "Average"], "show": "bonus"}
DICE = {"values": [4, 6, 8], "labels": ["Weak", "Able", "Strong"], "show": "die"}
PIPS = {"score": "parent + value", "show": "die code"}
DOUBLED = {"score": "2 * value"}


def skill_in(group):
    """Return a sheet's values and its skill, whose parent is at 9."""
    skills = {"under": "Agility", "names": {"Dodge": "Agility"}} | group
    values = Sheet().values(Game.read(game(groups={"Agility": {"start": 9}, "Skills": skills})))
    return values, values.find_stat("Dodge")


@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_number_reads_back_as_it_is_written(notation):
    numbers = [*range(-5, 40), 1_000_000, -1_000_000]

    assert [read_number(notation, write_number(notation, each)) for each in numbers] == numbers


@pytest.mark.parametrize("text", ["3D+1", "3 d + 1", "3d6+1", "2D+4"])
def test_a_die_code_is_read_as_ron_d6_reads_it(text):
    assert read_number("die code", text) == 10


@pytest.mark.parametrize(
    ("group", "value", "written"),
    [
        ({"show": "dots"}, 3, "3"),
        ({"show": "bonus"}, 0, "+0"),
        ({"show": "die"}, 0, "0"),
        ({"show": "die code"}, 10, "3D+1"),
        (LADDER, -1, "Poor (-1)"),
        (LADDER, 2, "+2"),
        (DICE, 6, "Able (d6)"),
        (PIPS, 3, "4D"),
        (DOUBLED, 4, "8"),
    ],
)
def test_a_stat_is_written_in_its_groups_notation_and_reads_back(group, value, written):
    values, skill = skill_in(group)

    assert values.rating(skill, value) == written
    assert read_stat(values, skill, written) == value


@pytest.mark.parametrize(
    ("group", "typed", "value"),
    [
        (LADDER, " average ", 1),
        (LADDER, "−1", -1),
        (LADDER, "\uff13", 3),
        (DICE, "1D8", 8),
        (DICE, "8", 8),
        (PIPS, "3d + 2", 2),
        (PIPS, "2D", -3),
    ],
)
def test_a_stat_can_be_typed_loosely(group, typed, value):
    assert read_stat(*skill_in(group), typed) == value


@pytest.mark.parametrize(
    ("group", "typed", "reason"),
    [
        ({}, "2.5", "a whole number"),
        ({}, "1000001", "within ±1,000,000"),
        (LADDER, "Godlike", "a bonus such as .2, or a word such as Average"),
        (DICE, "2d6", "a die such as d8"),
        (PIPS, "3", "a die code such as 3D"),
        (DOUBLED, "7", "The nearest is 8"),
    ],
)
def test_what_is_no_rating_is_refused_with_an_example(group, typed, reason):
    with pytest.raises(InvalidValue, match=reason):
        read_stat(*skill_in(group), typed)
