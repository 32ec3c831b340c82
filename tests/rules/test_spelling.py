"""Names compared as people compare them."""

import pytest

import rules
from rules.engine.spelling import find_near_miss, in_dictionary_order, match_key
from tests.steps import step


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("Thief’s Tools", "Thief's Tools"),
        ("thiefs tools", "Thief's Tools"),
        ("Thief\u02bcs Tools", "Thief's Tools"),
        ("Thief\u00b4s\u200bTools", "Thief's Tools"),
        ("Sleight-of-Hand", "Sleight of Hand"),
        ("Rally(R)", "Rally (R)"),
        ("Drive / Pilot.", "Drive/Pilot"),
        ("EQUITATION", "Équitation"),
        ("Bjorn's Oeuvre", "Bjørn’s Œuvre"),
        ("STRASSE", "Straße"),
    ],
)
def test_case_accents_spacing_and_punctuation_make_no_difference(typed, known):
    assert match_key(typed) == match_key(known)


@pytest.mark.parametrize(
    ("one", "other"), [("C++", "C#"), ("Sword +1", "Sword -1"), ("???", "!!!"), ("カ", "ガ"), ("कल", "काल")]
)
def test_what_changes_the_meaning_does(one, other):
    assert match_key(one) != match_key(other)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Cookign", "Cooking"),
        ("Slight of Hand", "Sleight of Hand"),
        ("Rally(R)", "Rally"),
        ("Armor 2", None),
        ("Axe", None),
        ("Looting", None),
    ],
)
def test_a_near_miss_is_one_typo_away_or_two_in_a_long_name(typed, meant):
    assert find_near_miss(typed, ["Cooking", "Sleight of Hand", "Rally", "Armor 1", "Ape"]) == meant


def test_names_sort_as_in_a_dictionary():
    names = ["Abe", "de Vries", "Dodge", "Équitation", "“Lucky”", "Øystein", "Stealth", "Zed"]

    assert in_dictionary_order(reversed(names)) == names


def test_replay_still_tells_two_spellings_apart():
    gifts = [
        [step("grant_trait", kind="talent", name=name, points=1)]
        for name in ("Thief's Tools", "Thief’s Tools")
    ]

    assert len(rules.replay({"system": "ron-d6", "entries": gifts})["sheet"]["talents"]) == 2
