"""The examples in the pages about a game of your own do what those pages say."""

import json
import re
from typing import NamedTuple

import pytest
from django.http import QueryDict

import rules
from campaigns.game_editor.forms.group import GroupForm
from campaigns.game_editor.parts import apply_edit
from rules.engine.marks import COUNTER_STYLES
from rules.games.custom.constructs import KINDS
from rules.games.custom.constructs.about import ACCENTS
from rules.games.custom.constructs.keys import Table
from rules.games.custom.files import read_game_file
from rules.games.custom.game import Game
from rules.games.custom.notation import NOTATIONS
from rules.games.custom.starters import starters
from tests.server import ROOT

PAGES = {
    name: (ROOT / "docs" / name).read_text("utf-8")
    for name in ("own-game.md", "recipes.md", "games/custom.md", "games/classes.md")
}
REFERENCE = "".join(
    (ROOT / "docs" / "games" / f"{name}.md").read_text("utf-8")
    for name in ("custom", "classes", "rolls", "tracks", "layout")
)
TICKED = "✓"


class Example(NamedTuple):
    toml: str
    # A starting sheet, entries, part of the sheet that they give, and perhaps the last entry's refusal.
    play: dict


def examples_in(page):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert [language for language, _ in blocks] == ["toml", "json"] * (len(blocks) // 2)
    return [
        Example(toml, json.loads(play))
        for (_, toml), (_, play) in zip(blocks[::2], blocks[1::2], strict=True)
    ]


def table_in(page, first_heading):
    """Return the rows of cells under a table's headings."""
    lines = page.partition(f"\n| {first_heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def fill_in_group(game, typed):
    """Return the game after the form for a new group is filled in by its labels, and kept."""
    blank = GroupForm(game, "", None)
    data = QueryDict(mutable=True)
    data.update({key: str(value) for key, value in blank.initial.items() if value is not False})
    for label, text in typed.items():
        key, field = next((key, field) for key, field in blank.fields.items() if field.label == label)
        choices = {shown: value for value, shown in getattr(field.widget, "choices", ())}
        data[key] = choices[text] if choices else text.replace(TICKED, "on")
    form = GroupForm(game, "", data)
    assert form.is_valid()
    return apply_edit(game, game, form.edit())


EXAMPLES = [example for page in PAGES.values() for example in examples_in(page)]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.toml.split('"')[1])
def test_a_game_plays_as_its_example_says(example):
    play, game = example.play, read_game_file(example.toml).game

    result = rules.replay({"system": "custom", "house_rules": game.to_json()} | play)

    refusal = play.get("refused")
    assert result.get("refused") == (refusal and {"entry": len(play["entries"]) - 1, "message": refusal})
    for key, shown in play["sheet"].items():
        actual = result["sheet"][key]
        assert shown == ({name: actual[name] for name in shown} if isinstance(shown, dict) else actual)


def test_every_recipe_has_an_example():
    recipes = PAGES["recipes.md"].split("\n## ")[1:]

    assert {len(examples_in(recipe)) for recipe in recipes} == {1}


def test_the_tutorials_forms_make_the_game_that_it_shows():
    page = PAGES["own-game.md"]
    labels, *columns = zip(*table_in(page, "field"), strict=True)
    game = {"title": "Harbour Lights", "points": {"XP": {}}}

    for column in columns:
        game = fill_in_group(game, {label: text for label, text in zip(labels, column, strict=True) if text})

    assert Game.read(game) == read_game_file(examples_in(page)[0].toml).game


def test_the_reference_lists_the_starters():
    page = (ROOT / "docs" / "reference" / "starters.md").read_text("utf-8")
    listed = [row[0] for row in table_in(page, "starter")]

    assert listed == [starter.game.title for starter in starters().values()]


def keys_below(table):
    for each in table.__subclasses__():
        yield from (key for key in each.written_keys() if not each.is_always_short)
        yield from keys_below(each)


def test_the_reference_names_every_key():
    keys = set(keys_below(Table))
    words = [*ACCENTS, *NOTATIONS, *COUNTER_STYLES, *KINDS]

    assert [key for key in (*keys, *words) if not re.search(f"`{key}[.`]", REFERENCE)] == []
