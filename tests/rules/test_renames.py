"""The functions that give new names to steps and to maps, for a game's renames and a character's alike."""

from rules.engine.house_rules import BaseRenaming
from rules.engine.renames import MARKS, ItemRenaming, item_after, steps_after, values_after
from rules.games.custom import CUSTOM
from tests.rules.custom_table import award, choose, raise_


def renames(*triples):
    return [BaseRenaming(kind=kind, old=old, new=new) for kind, old, new in triples]


def after(renamings, *steps):
    return [step.to_json() for step in steps_after(renamings, CUSTOM.read_steps(list(steps)))]


def test_an_award_of_a_balance_isnt_taken_for_the_award_that_had_its_new_name():
    reused = renames(("award", "Glory", "Victory"), ("balance", "XP", "Glory"))

    assert [step["name"] for step in after(reused, award("XP"), award("Glory"))] == ["Glory", "Victory"]


def test_a_rolled_step_follows_a_characters_rename_with_its_dice():
    rename = ItemRenaming(item_kind="Skills", old="Nots", new="Knots")
    rolled, option = after([rename], raise_("Nots") | {"rolls": {"Nots": [4]}}, choose("Nots"))

    assert (rolled["name"], rolled["rolls"], option["name"]) == ("Knots", {"Knots": [4]}, "Nots")


def test_a_characters_rename_leaves_a_namesake_of_another_kind():
    rename = ItemRenaming(item_kind="talent", old="Flight", new="Wings")
    names = [item_after([rename], {"kind": kind, "name": "Flight"})["name"] for kind in ("talent", "power")]

    assert names == ["Wings", "Flight"]


def test_a_track_doesnt_take_the_mark_that_a_removed_one_left_under_its_new_name():
    rename = renames(("track", "Harm", "Wounds"))

    assert values_after(rename, MARKS, {"wounds": 3, "table-wounds": 1}) == {"table-wounds": 1}
    assert values_after(rename, MARKS, {"harm": 2, "wounds": 3}) == {"wounds": 2}
