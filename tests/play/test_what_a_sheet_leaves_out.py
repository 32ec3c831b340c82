"""A sheet says each thing once, and leaves out what is spent or empty."""

import pytest

from campaigns.play.gear import add_gear
from rules.games.custom.temporary_balances import temporary_balances
from tests.site.table import Table

GAME = """
title = "Dots"
card = ["Starting dots", "XP"]
points = { "Starting dots" = { start = 1 }, XP = { start = 6 } }

[groups.Actions]
names = ["Hunt", "Prowl"]
max = 3
show = "dots"
raise.cost = { "Starting dots" = "IF([Starting dots] > 0, 1, 0)", XP = "IF([Starting dots] > 0, 0, 6)" }
"""


@pytest.fixture
def dots(db):
    table = Table.playing(GAME)
    table.accept(table.player)
    return table


def test_a_change_is_told_once_beside_the_button_that_takes_it_back(table):
    page = table.player.page("character").press("Spend 1")

    [told] = page.soup.select("main [role=status]:-soup-contains('You spent')")
    assert told.find_next("a").get_text() == "Take it back"


def test_a_balance_for_creation_is_gone_once_it_is_spent_and_no_close_out_asks_for_it(dots):
    def places():
        sheets = (dots.player.page(name).soup.select_one(".sheet") for name in ("character", "exports"))
        party = dots.other.open(dots.campaign).soup.select_one(f"#character-{dots.player.character.pk}")
        return [
            "Starting dots" in each.get_text()
            for each in (*sheets, party, dots.gm.open(dots.url("screen")).soup)
        ]

    assert places() == [True] * 4
    dots.player.page("level_up").press("Raise: Hunt").press("Apply now")

    assert places() == [False] * 4
    close_out = dots.gm.open(dots.url("close_out"))
    assert ("Starting dots" in close_out, "XP" in close_out) == (False, True)


@pytest.mark.parametrize(
    ("more", "names"),
    [
        ('[awards.Gift]\ngives = { "Starting dots" = 1 }', set()),
        ('[[creation]]\ntitle = "Spend"\nrequires = "XP = 0"', {"Starting dots", "XP"}),
    ],
)
def test_a_balance_is_for_creation_if_it_must_be_used_up_and_nothing_gives_more(db, more, names):
    assert temporary_balances(Table.playing(GAME + more).campaign.ruleset.house) == names


def test_dots_have_their_number_only_for_screen_readers(dots):
    [hunt, _] = dots.player.page("character").soup.select(".tappable-score:has(.tally)")

    assert (hunt.get_text().strip(), hunt.select_one(".visually-hidden").get_text()) == ("0", "0")


def test_links_come_with_something_to_add_to_or_to_take(dots):
    page = dots.player.page("character")
    assert ("Add lines of your own" in page, "Take from the party's stash" in page) == (False, False)
    assert "Add lines of your own" in dots.player.page("character_details")

    add_gear(campaign=dots.campaign, actor=dots.gm.user, name="Rope")

    assert "Take from the party's stash" in dots.player.page("character")
