"""What every game shares: how sheets, steps, names, corrections and undos are read."""

import pytest

from rules import replay
from tests.steps import advance, pips, plain_advancement, spend, step, two_powers


def play(*entries, house_rules=None, **start):
    return replay(
        {"system": "ron-d6", "house_rules": house_rules or {}, "start": start, "entries": list(entries)}
    )


def award(points):
    return [step("award_points", points=points)]


def test_a_printed_sheet_has_every_key_and_derived_keys_are_worked_out_anew():
    sheet = play(skills={"Dodge": {"attribute": "agility"}}, toughness=99, strength_damage=[])["sheet"]

    assert sheet["skills"] == {"Dodge": {"attribute": "Agility", "ranks": 0, "specializations": {}}}
    assert (sheet["toughness"], sheet["strength_damage"], sheet["class_attribute"]) == (6, "1D", None)
    assert len(sheet) == 11


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"colour": "red"}, "colour is not a known key"),
        ({"advancement": None}, "advancement is not a known key"),
        ({"character_points": -1}, "character_points must be 0 or more"),
        ({"character_points": True}, "must be a whole number"),
        ({"character_points": 2.5}, "must be a whole number"),
        ({"character_points": 10**30}, "must be at most 1,000,000"),
        ({"rank": "Novice +6"}, "must be a rank from Novice +1 to Legend"),
        ({"attributes": {"Agility": "2000000D"}}, "must be at most 1,000,000"),
        ({"attributes": {"Agility": 3}}, "attributes.Agility must be a die code"),
        ({"attributes": {"Agility": "3D", "AGILITY": "2D"}}, "attributes.AGILITY is there twice"),
        ({"powers": ["Flight", " flight"]}, "names flight a second time"),
        ({"talents": {" ": {"points": 1}}}, "talents has a name that can't be blank"),
        ({"powers": ["x" * 81]}, "80 is the most"),
        ({"powers": [" "]}, "can't be blank"),
        ({"powers": ["a\0b"]}, "character that can't be shown"),
        ({"powers": ["\ud800"]}, "character that can't be shown"),
        ({"powers": "Flight"}, "powers must be a list"),
        ({"skills": {"Dodge": {"attribute": "Luck"}}}, "skills.Dodge.attribute must be Agility"),
        ({"class_attribute": "Magic"}, "class_attribute must be Agility"),
    ],
)
def test_a_sheet_that_is_not_well_formed_is_an_error_that_names_the_place(start, cause):
    assert cause in play(**start)["error"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ([], "must be a JSON object"),
        ({}, "The system is missing"),
        ({"system": "chess"}, "'chess' is unknown"),
        ({"system": "ron-d6", "house_rules": {"attribute_pips": 7}}, "attribute_pips must be from 1 to 6"),
        ({"system": "ron-d6", "house_rules": {"luck": 1}}, "luck is not a known key"),
        ({"system": "ron-d6", "entries": {}}, "entries must be a list"),
        ({"system": "ron-d6", "entries": [{"house_rules": {"luck": 1}}]}, "Entry 0's house rules"),
    ],
)
def test_a_file_that_cannot_be_used(file, cause):
    assert cause in replay(file)["error"]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ([step("fly")], "no step called 'fly'"),
        ([step("award_points", points=1, why="luck")], "why is not a known key"),
        ([step("award_points")], "points is needed"),
        (award(0), "from 1 to 1,000"),
        (award(1001), "from 1 to 1,000"),
        (["advance"], "must be an object"),
        (advance(), "must be a list of steps"),
        (7, "must be a list of steps"),
        ({"steps": advance()}, "must be a list"),
        ({"undo": []}, "at least one entry"),
        ({"undo": [True]}, "whole number"),
        ({"undo": [1]}, "no earlier entry 1"),
        ({"undo": [0], "steps": award(1)}, "not both"),
    ],
)
def test_a_malformed_entry_is_refused_like_any_other(entry, cause):
    answer = play(award("3"), entry)

    assert (answer["refused"]["entry"], answer["sheet"]["character_points"]) == (1, 9)
    assert cause in answer["refused"]["message"]


def test_fixed_names_come_out_in_our_spelling_and_free_ones_keep_theirs():
    sheet = play(
        [advance(), *pips(" \uff21GILITY"), *two_powers("  far   hearing ", "Stra\u00dfe")],
        rank="novice+2",
        advancements=1,
        attributes={"psionics": "3d6 + 4"},
    )["sheet"]

    assert (sheet["rank"], sheet["attributes"]["Agility"], sheet["attributes"]["psionics"]) == (
        "Novice +3",
        "3D",
        "4D+1",
    )
    assert sheet["powers"] == ["far hearing", "Stra\u00dfe"]


def test_a_correction_replaces_each_key_whole():
    correct = step("correct", sheet={"attributes": {"Strength": "4D"}, "toughness": 1})

    sheet = play([correct], attributes={"Agility": "5D"}, character_points=2)["sheet"]

    assert (sheet["attributes"]["Agility"], sheet["toughness"], sheet["character_points"]) == ("2D", 12, 2)


def test_a_correction_must_leave_a_well_formed_sheet():
    start = {"attributes": {"Magic": "1D"}, "skills": {"Divination": {"attribute": "Magic"}}}

    answer = play([step("correct", sheet={"attributes": {}})], **start)

    assert "skills.Divination.attribute" in answer["refused"]["message"]


def test_an_entrys_house_rules_replace_all_those_in_force_and_no_undo_changes_them():
    change = {"house_rules": {"toughness_base": 10}, "steps": award(1), "who": "gm"}

    sheet = play(change, {"undo": [0]}, house_rules={"toughness_per_die": 1})["sheet"]

    assert (sheet["toughness"], sheet["character_points"]) == (16, 6)


def test_an_undo_replays_each_entry_under_its_own_house_rules():
    two_pips = [advance(), *pips(times=2), *two_powers()]

    answer = play(
        award(1),
        two_pips,
        {"house_rules": {}},
        {"undo": [0]},
        house_rules={"attribute_pips": 2},
        advancements=1,
    )

    assert "refused" not in answer
    assert answer["sheet"]["attributes"]["Stamina"] == "2D+2"


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([award(1), {"undo": [0]}, {"undo": [0]}], "undone already"),
        ([award(1), {"undo": [0]}, {"undo": [1]}], "is an undo"),
        (
            [award(4), [spend(10)], {"undo": [0]}],
            "Entry 1 (Spent 10 Character Points in play) would no longer apply",
        ),
        (
            [plain_advancement(), [step("correct", sheet={"powers": ["Flight"]})], {"undo": [0]}],
            "corrected the powers",
        ),
    ],
)
def test_an_undo_that_is_refused(entries, cause):
    refused = play(*entries, advancements=1)["refused"]

    assert refused["entry"] == 2
    assert cause in refused["message"]


def test_an_undo_passes_under_a_correction_of_other_keys():
    sheet = play(award(4), [step("correct", sheet={"powers": ["Flight"]})], {"undo": [0]})["sheet"]

    assert (sheet["character_points"], sheet["powers"]) == (6, ["Flight"])


def test_a_whole_number_may_be_written_as_a_spreadsheet_does():
    assert play(award(2.0), character_points="3.0")["sheet"]["character_points"] == 5
