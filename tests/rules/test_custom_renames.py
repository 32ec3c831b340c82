"""Renaming each thing in the games that have classes, choices and creation."""

from random import Random

import pytest

from rules import replay
from rules.engine.renames import name_after, steps_after
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.definition import Renaming
from rules.games.custom.game import Game
from rules.games.custom.renaming import rename_in_definition
from tests.rules.custom_table import example
from tests.rules.walks import Walk

NEW = "Other [name]"


def each_renaming(definition):
    """Yield the renames for each of the game's names. A group that is one stat takes two."""
    for construct in CONSTRUCTS:
        for name, part in construct.parts_in(definition).items():
            kinds = {}
            for kind, defined, _ in construct.names_defined(name, part):
                kinds.setdefault(defined, []).append(kind)
            yield from ([Renaming(kind=kind, old=old, new=NEW) for kind in kinds[old]] for old in kinds)


def numbers_after(renames, sheet):
    kinds = {
        "points": "balance",
        "stats": "stat",
        "values": "stat",
        "derived": "derived number",
        "choices": "choice",
    }
    numbers = {
        key: {name_after(renames, kind, name): number for name, number in sheet[key].items()}
        for key, kind in kinds.items()
    }
    picks = {
        name_after(renames, "choice", choice): [each and name_after(renames, "stat", each) for each in names]
        for choice, names in sheet["picks"].items()
    }
    return numbers, picks, [name_after(renames, "stat", each) for each in sheet["ticks"]], sheet["creating"]


@pytest.mark.parametrize("name", ["tables", "clans", "percentile", "playbooks"])
def test_a_history_gives_the_same_numbers_whichever_name_changes(name):
    walks = (Walk(f"custom/{name}", Random(seed)) for seed in range(5))
    walk = max(walks, key=lambda each: each.start.creating).run(25)
    file, played = walk.file(), walk.sheet.to_full_json(walk.house)

    for renames in each_renaming(file["house_rules"]):
        game = walk.house.after(renames)
        entries = [[step.to_json() for step in steps_after(renames, entry)] for entry in walk.entries]
        answer = replay(file | {"house_rules": game.to_json(), "entries": entries})

        assert game is not walk.house, renames
        assert answer.keys() == {"sheet"}, (renames, answer)
        assert numbers_after([], answer["sheet"]) == numbers_after(renames, played), renames
        assert walk.sheet.fitted_to(game).to_full_json(game) == answer["sheet"], renames


def test_a_choice_and_a_group_that_share_a_name_are_renamed_apart():
    definition = example("tables")
    definition["derived"]["Taken"] = "PICKED(Feats) + COUNT(Feats)"

    def places(kind):
        game = Game.read(rename_in_definition(definition, Renaming(kind=kind, old="Feats", new="Boons")))
        [choice] = (each for each in game.choices.values() if each.each == 9)
        picks = game.stats["Wizard"].effects.picks
        return choice.name, *choice.pools, list(picks)[-1], game.derived["Taken"].formula.text

    assert places("choice") == ("Boons", "Feats", "Boons", "PICKED(Boons) + COUNT(Feats)")
    assert places("group") == ("Feats", "Boons", "Feats", "PICKED(Feats) + COUNT(Boons)")


def test_a_choice_and_a_stat_that_share_a_name_are_renamed_apart():
    definition = example("tables")
    definition["choices"]["Tough"] = {"from": ["Tough"], "count": "PICKED(Tough, Tough) + Tough"}

    def choices(kind):
        return rename_in_definition(definition, Renaming(kind=kind, old="Tough", new="Hardy"))["choices"]

    assert choices("choice")["Hardy"] == {"from": ["Tough"], "count": "PICKED(Hardy, Tough) + Tough"}
    assert choices("stat")["Tough"] == {"from": ["Hardy"], "count": "PICKED(Tough, Hardy) + Hardy"}
