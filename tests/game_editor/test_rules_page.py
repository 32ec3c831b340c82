"""The rules page of a game of your own, as its players read it."""

from pathlib import Path

import pytest

from harness.large_games import game_of_many_things
from rules.games.custom.game import Game
from tests.game_editor.scenes import edit, review, save
from tests.rules.plain_words import formula_syntax_in
from tests.site.table import Table

TABLES = (Path(__file__).parents[1] / "rules/games/tables.toml").read_text()


@pytest.fixture
def classes(db):
    rows = ["Classes|Fighter|||||A master of **arms**.", "Feats|Tough|||secret||Born of trolls."]
    return Table.playing(TABLES).stock_library(*rows, "Feats|Troll Blood|||secret||It knits.")


def rules(table, person=None, query=""):
    return (person or table.player).open(table.url("house_rules") + query)


def test_it_has_the_tables_and_contents_that_lead_to_them(classes):
    page = rules(classes)
    contents = {link.text: link["href"] for link in page.soup.select("nav.contents a")}

    assert "Level XP 2 300 3 900 4 2,700" in page
    assert "Level You gain 1 Second Wind 2 Action Surge 3 Choose 1 Fighter subclass" in page
    assert page.soup.select_one(f"{contents['Classes']} .prose strong").text == "arms"
    assert "XP table" in contents
    assert all(page.soup.select_one(anchor) for anchor in contents.values())
    assert formula_syntax_in(page.text) == []


@pytest.mark.parametrize("query", ["", "?kind=Feats", "?search=troll"])
def test_a_secret_row_is_shown_and_found_only_for_the_gm(classes, query):
    assert "Born of trolls." in rules(classes, classes.gm, query)
    assert "Born of" not in (page := rules(classes, query=query))
    assert "Troll Blood" not in page
    assert ("Tough" in page) == ("search" not in query)


def test_a_thousand_things_are_paged_and_searched(db):
    game = Game.read(game_of_many_things())
    table, spells = Table("custom", house=game), list(game.groups.values())[-1]

    page = rules(table)
    listed = page.follow(f"See all {len(spells.stats)} in {spells.name}")

    assert spells.stats[-1].name not in page
    assert page.soup.select_one("#rules-choices > details:not([open])")
    assert len(str(page.soup)) < 100_000
    assert len(listed.soup.select(".things > li")) == 25
    assert spells.stats[25].name in listed.follow("Next")
    assert spells.stats[-1].name in rules(table, query=f"?search={spells.stats[-1].name}")
    assert "Nothing in the game's lists has those words." in rules(
        table, query="?search=zzz&kind=Nope&page=x"
    )


def test_the_review_shows_formulas_that_the_feed_does_not(own):
    edit(own, "Defence", formula="MOD(Grace, 5)")
    save(own)
    edit(own, "Defence", formula="MOD(Grace, 7)")

    assert "It is MOD(Grace, 7). (Before: It is MOD(Grace, 5).)" in review(own)
    save(own)
    feed = own.player.open(own.url("campaign"))
    assert "Defence: The details of this rule changed" in feed
    assert "MOD" not in feed
