"""Requirements follow a row that is renamed or deleted, and never give a secret name away."""

import pytest

from campaigns.campaign.operations import change_gates
from rules.engine.spelling import replace_names_in_text
from tests.api.script import Script
from tests.library.scenes import row_named, with_pips
from tests.library.test_curating import tab
from tests.library.test_judging import result
from tests.library.test_secrets import MARK, traces_in
from tests.steps import gain_talent, step


def rename(table, name, to):
    return tab(table).follow(f"Edit {name}").press("Save", name=to)


def delete(table, name):
    return tab(table).follow(f"Edit {name}").press(f"Delete {name}")


def requirements(table, *names):
    return [row_named(table, name).requires for name in names]


def shown_to_player(table):
    rows = Script.of(table.player).get(f"/campaigns/{table.id}/library")
    return str([tab(table, table.player).soup, table.player.open(table.url("library_csv")).soup, rows])


@pytest.mark.postgres
def test_a_secret_row_stays_secret_under_both_names(secretive):
    rename(secretive, "Marked by the Deep", "Sink or Swim")

    assert requirements(secretive, "Gills", "Dry", "Wet") == [
        "Agility 2D, Sink or Swim",
        "not Sink or Swim",
        "was once Sink or Swim",
    ]
    assert traces_in(shown_to_player(secretive)) == []
    assert "Swim" not in shown_to_player(secretive)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Gills", "proposed"), ("Dry", "recorded"), ("Salty", "Salty: Needs Patron."), ("Wet", "proposed")],
)
def test_deleting_secret_rows_shows_no_name_and_frees_no_pick(secretive, name, expected):
    delete(secretive, "Marked by the Deep")
    delete(secretive, "Drowned Voice")

    assert traces_in(shown_to_player(secretive)) == []
    assert result(secretive, *with_pips(gain_talent(name))) == expected


def test_a_renamed_row_is_still_required_with_its_value(stocked):
    stocked.stock_library("talent|Heir||patron 2 or Agility 5D, must have a Patron's seal|open")

    rename(stocked, "Patron", "Sponsor")

    assert requirements(stocked, "Heir") == ["Sponsor 2 or Agility 5D; must have a Patron's seal"]
    assert result(stocked, *with_pips(gain_talent("Heir"))).startswith("Heir: Needs Sponsor 2 or Agility 5D")


def test_a_renamed_row_is_followed_in_a_shared_value_and_in_text_with_two_readings(stocked):
    stocked.stock_library(
        "talent|Sage||Science or Dodge 2+",
        "talent|Heir||Patron or Danger Sense 2+",
        "talent|Page||Patron and Dodge or Stealth",
    )

    rename(stocked, "Patron", "Lord and Master")
    rename(stocked, "Science", "Art and Craft")

    assert requirements(stocked, "Sage", "Heir", "Page") == [
        "Art and Craft 2 or Dodge 2",
        "Lord and Master or Danger Sense 2+",
        "Lord and Master and Dodge or Stealth",
    ]


def test_whoever_has_it_under_an_old_name_still_has_it(stocked):
    stocked.stock_library("talent|Heir||Patron|open", "talent|Loner||not Patron|open")
    stocked.gm.award(stocked.player.character, step("grant_trait", kind="talent", name="Patron", points=1))

    rename(stocked, "Patron", "Sponsor")
    rename(stocked, "Sponsor", "Backer")

    assert result(stocked, *with_pips(gain_talent("Loner"))) == "Loner: Can't be taken with Backer."
    assert result(stocked, *with_pips(gain_talent("Heir"))) == "recorded"


def test_whoever_was_given_a_secret_row_still_has_it_after_a_rename(secretive):
    secretive.gm.award(secretive.player.character, MARK)

    rename(secretive, "Marked by the Deep", "Tidebound")

    assert result(secretive, *with_pips(gain_talent("Dry"))).startswith("Dry: Can't be taken with")
    assert result(secretive, *with_pips(gain_talent("Gills"))) == "recorded"


@pytest.mark.parametrize(("name", "expected"), [("Patron", "proposed"), ("Pizza", "recorded")])
def test_writing_in_an_old_name_gets_round_no_approval(stocked, name, expected):
    change_gates(campaign=stocked.campaign, gm=stocked.gm.user, gates={"gain_talent": "open"})
    rename(stocked, "Patron", "Sponsor")

    assert result(stocked, *with_pips(gain_talent(name))) == expected


def test_a_name_that_two_rows_shared_still_means_either(table):
    table.stock_library(
        "talent|Flight", "power|Flight", "talent|Ace||Flight", "talent|Mole||Dodge or not Flight"
    )

    table.gm.open(table.url("library") + "?kind=power").follow("Edit Flight").press("Save", name="Wings")

    assert requirements(table, "Ace", "Mole") == [
        "Flight or Wings",
        "Dodge or not Flight; Dodge or not Wings",
    ]


def test_a_row_that_only_describes_one_of_the_games_skills_takes_no_requirement_with_it(table):
    table.stock_library("skill|Dodge", "talent|Nimble||Dodge 2")

    rename(table, "Dodge", "Evade")

    assert requirements(table, "Nimble") == ["Dodge 2"]


def test_a_deleted_row_that_was_no_secret_is_left_to_the_gm(stocked):
    delete(stocked, "Shaky Hands")

    assert requirements(stocked, "Steady Aim") == ["Ranged Weapons 2, not Shaky Hands"]
    assert result(stocked, *with_pips(gain_talent("Steady Aim"))) == "proposed"


def test_requirements_follow_a_spreadsheets_new_spelling(table):
    table.stock_library("talent|Sink or Swim|||secret", "power|Dive||Agility 2D, Sink or Swim")
    file = b"kind,name,requires\ntalent,Sink-or-Swim,\npower,Wade,Sink or Swim"

    assert Script.of(table.gm).send("post", f"/campaigns/{table.id}/library/import", file).status == 200

    assert requirements(table, "Dive", "Wade") == ["Agility 2D, Sink-or-Swim", "Sink-or-Swim"]
    assert "Swim" not in shown_to_player(table)


def test_a_name_that_would_not_fit_in_a_requirement_is_refused(stocked):
    stocked.stock_library(f"talent|Heir||Patron, {'very ' * 55}old")

    page = rename(stocked, "Patron", "A Patron of Great Wealth and Taste")

    assert "The requirements of Heir in the library would be too long" in page
    assert page.value("name") == "A Patron of Great Wealth and Taste"
    assert row_named(stocked, "Patron")


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("ally (guild) 2", {"Ally (Guild)": "Friend"}, "Friend 2"),
        ("(once Dead-eye's pupil)", {"Dead Eye": "Hawk"}, "(once Hawk's pupil)"),
        ("Deep, or the Deep One", {"Deep": "Low", "Deep One": "Deep"}, "Low, or the Deep"),
        ("Élan and Elands", {"Elan": "Dash"}, "Dash and Elands"),
    ],
)
def test_a_name_is_replaced_however_it_is_spelt(text, names, expected):
    assert replace_names_in_text(text, names) == expected
