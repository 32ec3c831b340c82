"""What the review warns of in a game with choices, before it is saved."""

import tomllib

import pytest

from rules.games.custom.game import Game
from rules.games.custom.traps import find_traps
from tests.game_editor.scenes import review
from tests.game_editor.test_choice_and_stage_forms import GAMES, SMALL, part
from tests.site.table import Table


def traps(name, old="", new=""):
    text = (GAMES / f"{name}.toml").read_text()
    assert old in text
    return find_traps(Game.read(tomllib.loads(text.replace(old, new))))


@pytest.mark.parametrize("name", ["tables", "clans", "percentile", "playbooks"])
def test_a_game_that_can_be_played_has_no_trap(name):
    assert traps(name) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "warning"),
    [
        (
            "tables",
            "[2, 3, 4, 5, 6, 7]",
            "[5]",
            "with Wizard can't finish “Skills and spells”: Wizard spells has 2",
        ),
        ("playbooks", 'favours = ["Second Sight"]', "favours = []", "with Seer can't finish “Playbook”"),
        ("clans", '{ cost = { XP = "5 * new" } }', "{}", "raise or take Attributes for nothing"),
        ("clans", "[[4, 3, 2, 2]]", "[[6, 3, 2, 2]]", "“Attributes” deals out 6"),
        ("playbooks", 'picks = { Improvement = "value" }', "", "Nobody gets a pick of Improvement."),
    ],
)
def test_what_would_trap_a_player_is_found(name, old, new, warning):
    (found,) = traps(name, old, new)

    assert warning in found


def test_a_requirement_that_a_later_stages_numbers_can_meet_is_no_trap():
    game = tomllib.loads(SMALL)
    game["choices"]["Feats"]["requires"] = "STR >= 13"
    stuck = find_traps(Game.read(game))
    game["creation"].append({"title": "Numbers", "stats": ["Abilities"], "roll": "3d6"})

    assert (len(stuck), find_traps(Game.read(game))) == (1, [])


def test_the_review_warns_of_a_choice_that_cant_be_filled(db):
    table = Table.playing(SMALL)

    part(table, "choices", "Feats").press("Keep in", {"count-formula": "4"})

    assert "can't finish “Feat”: Feats has 1 pick left" in review(table)


def test_the_review_shows_who_would_be_over_a_count(db):
    table = Table.playing(SMALL.partition("creation")[0])
    table.accept(table.player, stats={"Alert": 1}, picks={"Feats": ["Alert"]})

    part(table, "choices", "Feats").press("Keep in", {"count-formula": "0"})

    assert "Feats has 1 pick too many." in review(table)


def test_a_choice_of_an_empty_list_is_warned_of():
    game = tomllib.loads(SMALL.partition("creation")[0])
    game["groups"]["Feats"]["names"] = []

    assert find_traps(Game.read(game)) == ["Feats has nothing to pick yet. Add some things to Feats."]


@pytest.mark.parametrize(
    ("section", "name", "keys", "warning"),
    [
        ("groups", "Feats", {"raise": {"approval": True}}, "take Feats for nothing, whenever you approve."),
        ("choices", "Feats", {"tag": "martial"}, "nothing that it offers is tagged martial."),
        ("groups", "Abilities", {"start": 9, "max": 3}, "Abilities would start above the highest rating."),
        ("groups", "Abilities", {"min": 21}, "The lowest rating of Abilities is above the highest."),
        ("groups", "Traits", {"raise": {"cost": {"XP": -1}}}, "first step of Traits has a price below 0"),
        ("creation", 0, {"cost": -1}, "A step in “Points” has a price below 0"),
        ("creation", 0, {"cost": "-1 * new"}, "A step in “Points” has a price below 0"),
        ("creation", 0, {"max": 5}, "The points of “Points” can raise nothing"),
        ("creation", 0, {"budget": 0}, "“Points” gives no points to spend."),
    ],
)
def test_a_rule_that_cant_be_meant_is_warned_of(section, name, keys, warning):
    game = tomllib.loads(SMALL.partition("creation")[0])
    game["creation"] = [{"title": "Points", "stats": ["Abilities"], "budget": 9}]
    game[section][name] |= keys

    assert [each for each in find_traps(Game.read(game)) if warning in each]
