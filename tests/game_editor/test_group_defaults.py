"""A group whose form is left at its defaults gives players nothing by accident."""

import pytest

from tests.game_editor.scenes import add, definition, edit, review
from tests.game_editor.test_class_tables import SHORT, pasted
from tests.site.table import Table

CLOSED = "Players can no longer raise or take Feats for nothing"


@pytest.fixture
def table(db):
    return Table.playing('title = "Ours"\npoints.XP = {}\ngroups.Perks = { list = true, names = ["Rich"] }')


def group(table, name):
    return definition(table)["groups"][name]


def test_things_in_a_new_list_are_taken_once_unless_it_has_a_highest(table):
    add(table, "a group", name="Feats", kind="list", more="Iron Arms")
    add(table, "a group", name="Merits", kind="list", more="Allies", max="5")
    edit(table, "Perks")

    assert [group(table, name).get("max") for name in ("Feats", "Merits", "Perks")] == [1, 5, None]


def test_with_nothing_to_pay_with_a_new_group_cant_be_raised(db):
    table = Table("custom")

    add(table, "a group", name="Abilities", more="STR")

    assert group(table, "Abilities") == {"names": ["STR"]}


def test_a_classs_feats_are_only_picked_until_the_gm_says_otherwise(table):
    add(table, "a group", {"raise-approval": "on"}, name="Feats", kind="list", more="Iron Arms")

    form = pasted(table, SHORT, name="Fighter")
    assert CLOSED in form
    assert CLOSED in form.press("Keep in")
    assert group(table, "Feats") == {"list": True, "names": ["Iron Arms"], "max": 1}
    assert group(table, "Features")["max"] == 1

    edit(table, "Feats", can_raise="on")
    edit(table, "Feats", name="Knacks")
    pasted(table, SHORT, name="Rogue").press("Keep in")
    assert "Players can also raise or take Knacks for nothing" in review(table)


@pytest.mark.parametrize(("price", "rule"), [("", None), ("3", {"cost": {"XP": 3}})])
@pytest.mark.parametrize(
    ("noun", "typed"),
    [("a choice", {"from-0": "Skills"}), ("a stage", {"stats-0": "Skills", "spreads": "2"})],
)
def test_a_choice_or_a_stage_leaves_only_a_raise_that_has_a_price(table, noun, typed, price, rule):
    add(table, "a group", {"raise-cost-0-amount": price}, name="Skills", more="Lore")

    add(table, noun, typed, name="Training")

    assert group(table, "Skills").get("raise") == rule
