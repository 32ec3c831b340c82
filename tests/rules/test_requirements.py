"""A library row's requirements, judged on each game's sheet."""

import pytest

from rules.engine.library.contents import Library
from rules.engine.library.rows import RowValues
from rules.engine.ruleset import Ruleset
from rules.games.custom import CUSTOM
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.systems import SYSTEMS

SHEETS = {
    "ron-d6": {
        "rank": "Accomplished +2",
        "attributes": {"Agility": "2D+1", "Perception": "3D"},
        "skills": {"Dodge": {"attribute": "Agility", "ranks": 2}},
        "talents": {"Patron": {"points": 2}, "Fight or Flight": {"points": 1}, "Not Today": {"points": 1}},
    },
    "c22": {
        "level": 3,
        "skills": {"Athletics": {"potential": "Strength", "ranks": 2, "specifics": {"Climb": 1}}},
        "styles": {"River": {"Fog": {"influence": 2}}},
    },
    "four-color-hack": {"abilities": {"STR": 13}, "containers": {"Wings": {"powers": {"Flight": "d8"}}}},
    "fallen-empire": {"abilities": {"magical": 2}, "paths": ["Fire"], "details": {"mental": ["Wits"]}},
}
ROWS = {
    "ron-d6": [
        RowValues("talent", name)
        for name in ("Patron", "Pacifist", "Fight or Flight", "Not Today", "Tall, Dark")
    ],
    "c22": [RowValues("style", "River"), RowValues("effect", "Fog")],
    "four-color-hack": [RowValues("power", "Flight")],
    "fallen-empire": [RowValues("path", "Fire"), RowValues("path", "Stone")],
}


def judge(game, requires):
    """Return what is missing for each term, or else its status."""
    rules = SYSTEMS[game].rules
    ruleset = Ruleset(rules, rules.house_rules(), library=Library(rules.catalog, ROWS[game]))
    checks = ruleset.requirement_checks(rules.sheet.from_json(SHEETS[game]), for_gm=False)
    return [each.missing or each.status for each in checks.of(RowValues("", "", requires=requires))]


@pytest.mark.parametrize(
    ("game", "requires"),
    [
        *(
            ("ron-d6", each)
            for each in ("Perception 3D", "agility 2d+1", "Agility 2D + 1", "Dodge", "Dodge 2")
        ),
        *(("ron-d6", each) for each in ("Dodge 2 ranks", "Dodge 4D+1", "Patron", "Patron 2", "not Patron 3")),
        *(("ron-d6", each) for each in ("Stealth 2 or Dodge 2", "NOT Pacifist", "Rank Accomplished")),
        *(
            ("ron-d6", each)
            for each in ("Rank Accomplished +2", "Fight or Flight", "Not Today", "Toughness 6+")
        ),
        *(("ron-d6", each) for each in ("not Tall, Dark", "Patron or must be noble", "not Magic")),
        *(("c22", each) for each in ("Level 3", "Finesse 3", "Athletics 2", "Climb", "River", "Fog 2")),
        *(("four-color-hack", each) for each in ("STR 13", "Strength 13", "Flight d8", "Level 1", "Body 10")),
        *(("fallen-empire", each) for each in ("Magical 2", "Magical", "Fire", "wits", "not Stone")),
    ],
)
def test_met(game, requires):
    assert judge(game, requires) == ["met"]


@pytest.mark.parametrize(
    ("game", "requires", "missing"),
    [
        ("ron-d6", "Agility 3D", "Needs Agility 3D; you have 2D+1."),
        ("ron-d6", "Dodge 3", "Needs Dodge 3; you have 2."),
        ("ron-d6", "Dodge 5D", "Needs Dodge 5D; you have 4D+1."),
        ("ron-d6", "Stealth 1", "Needs Stealth 1."),
        ("ron-d6", "Magic 1D", "Needs Magic 1D."),
        ("ron-d6", "Rank Veteran", "Needs Rank Veteran; you have Accomplished +2."),
        ("ron-d6", "Pacifist", "Needs Pacifist."),
        ("ron-d6", "not Patron", "Can't be taken with Patron."),
        (
            "ron-d6",
            "Willpower 3D or Perception 4D",
            "Needs Willpower 3D or Perception 4D; you have Willpower 2D and Perception 3D.",
        ),
        ("c22", "Level 4", "Needs Level 4; you have 3."),
        ("c22", "Climb 2", "Needs Climb 2; you have 1."),
        ("four-color-hack", "Flight d10", "Needs Flight d10; you have d8."),
        ("four-color-hack", "DEX 13", "Needs DEX 13; you have 10."),
        ("fallen-empire", "Physical 2", "Needs Physical 2; you have 1."),
    ],
)
def test_unmet(game, requires, missing):
    assert judge(game, requires) == [missing]


@pytest.mark.parametrize(
    ("show", "requires", "verdict"),
    [
        ("number", "Fencing 1", "met"),
        ("number", "Fencing 2", "Needs Fencing 2; you have 1."),
        ("number", "Brawling 2 or Fencing 2", "Needs Brawling 2 or Fencing 2; you have Fencing 1."),
        ("die code", "Fencing 2", "Needs Fencing 2; you have 1."),
        ("die code", "Fencing 3D+1", "met"),
        ("die code", "Fencing 4D", "Needs Fencing 4D; you have 3D+1."),
    ],
)
def test_a_bare_number_after_a_skill_of_your_own_game_is_its_value_and_not_its_score(show, requires, verdict):
    skills = {"under": "Grace", "names": {"Fencing": "Grace", "Brawling": "Grace"}, "score": "parent + value"}
    groups = {"Grace": {"start": 9, "show": show}, "Skills": skills | {"show": show}}
    game = Game.read({"title": "Duels", "groups": groups})
    rules = CUSTOM.for_house_rules(game).rules
    ruleset = Ruleset(rules, game, library=Library(rules.catalog))
    checks = ruleset.requirement_checks(Sheet.read_start({"stats": {"Fencing": 1}}, game), for_gm=False)

    [requirement] = checks.of(RowValues("", "", requires=requires))

    assert (requirement.missing or requirement.status) == verdict


@pytest.mark.parametrize(
    "requires",
    ["must have met a dragon", "a dragon or a giant", "not a coward", "Agility 3", "Pacifist or be a monk"],
)
def test_what_neither_the_game_nor_the_library_lists_is_left_to_the_gm(requires):
    assert judge("ron-d6", requires) == ["condition"]


def test_a_value_after_two_talents_may_be_for_one_or_both():
    library = Library(
        SYSTEMS["ron-d6"].rules.catalog, [RowValues("talent", "Luck"), RowValues("talent", "Patron")]
    )

    reading = library.reading(RowValues("power", "Zap", requires="Luck or Patron 3"), with_secrets=True)

    assert (reading.checked, reading.left_to_gm) == ("", "Luck or Patron 3")


def test_commas_and_semicolons_separate_terms():
    assert judge("ron-d6", "Patron; Pacifist,, be brave") == ["met", "Needs Pacifist.", "condition"]
