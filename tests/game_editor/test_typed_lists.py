"""Prices, ratings, words and names are each read as the GM meant them, whatever their commas."""

import pytest

from campaigns.game_editor.game_drafts import game_draft_of
from campaigns.game_editor.models import GameDraft
from rules.games.custom.prices import read_price_table, write_price_table
from tests.game_editor.scenes import add, definition, edit, editor, error_at
from tests.site.pages import text_of

TABLE = {"raise-cost-0-style": "table"}


def prices(by_rating):
    return TABLE | {f"raise-cost-0-to.{rating}": price for rating, price in by_rating.items()}


def steps(page):
    return [text_of(label) for label in page.soup.select(".price-boxes label")]


def test_each_step_has_a_box_for_its_price(own):
    assert steps(editor(own).follow("Edit Attributes")) == ["To 2", "To 3", "To 4", "To 5"]

    page = edit(own, "Attributes", prices({2: "100", 3: "1,000", 4: "2 000"}))

    assert "1→2: 100 XP 2→3: 1000 XP 3→4: 2000 XP 4→5: 2000 XP" in page.text.replace(",", "")
    assert page.follow("Edit Attributes").value("raise-cost-0-to.3") == "1000"


def test_dice_are_priced_by_their_steps_and_not_their_faces(own):
    values = {f"values.{n}": die for n, die in enumerate(["d4", "d6", "d8", "d10"])}
    form = editor(own).follow("Add a group")
    form = form.press("Show what", values | TABLE, name="Traits", more="Vigor", show="die", start="d4")
    assert steps(form) == ["To d6", "To d8", "To d10"]

    page = form.press("Keep in", prices({6: "2", 8: "4", 10: "6"}))

    assert "d4→d6: 2 XP d6→d8: 4 XP d8→d10: 6 XP" in page
    assert "2, 4, 6 XP, for ratings 6, 8 and 10" in page


def test_ratings_below_one_have_their_own_prices(own):
    form = editor(own).follow("Edit Attributes").press("Show what", TABLE, min="-2", start="-2", max="1")

    assert "-2→-1: 1 XP -1→0: 3 XP 0→1: 9 XP" in form.press("Keep in", prices({-1: "1", 0: "3", 1: "9"}))


@pytest.mark.parametrize("table", [{1: 5}, {1: 0, 2: 5}, {3: 1, 4: 2}, {-2: 1, -1: 2}, {-4: 1, 6: 2, 8: 3}])
def test_a_table_is_read_back_from_its_formula(table):
    assert read_price_table(write_price_table(table)) == table


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        (TABLE | {"raise-cost-0-amount": "100,300,600"}, "raise-cost-0-style", "Give the steps their prices"),
        (prices({2: "100,300,600"}), "raise-cost-0-to.2", "less than or equal to"),
        (prices({2: "2, 4, 6"}), "raise-cost-0-to.2", "whole number"),
        ({"raise-cost-0-amount": "100,300,600"}, "raise-cost-0-amount", "must be one number"),
        ({"raise-cost-0-amount": "CHOOSE(new,1,000,2,000)"}, "raise-cost-0-amount", "Write 1000, or"),
        ({"raise-requires": "XP > MIN(Wits, 1,500)"}, "raise-requires", "Write 1500, or 1, 500"),
        ({"more": "Armour, heavy\nLuck"}, "more", "“Armour, heavy” could be one name or several"),
    ],
)
def test_commas_with_two_readings_are_asked_about(own, typed, field, message):
    page = edit(own, "Attributes", typed)

    assert message in error_at(page, field)
    assert {key: page.value(key) for key in typed} == typed
    assert not GameDraft.objects.exists()


def test_commas_with_two_readings_are_asked_about_in_the_text_too(own):
    form = editor(own).follow("Edit as text")

    page = form.press("Keep in", text=form.value("text").replace("4 * new", "CHOOSE(new, 1,000, 2,000)"))

    assert "1,000 could be one number or several" in error_at(page, "text")
    assert not game_draft_of(own.campaign).has_changes


def test_ratings_words_and_names_can_have_commas(own):
    ladder = {"values.0": "0", "values.1": "1,500", "labels.0": "Poor, really", "labels.1": "Rich"}

    add(own, "a group", ladder, name="Wealth", more='"Land, farmed", Ships (old, new), 1,000 Cuts')

    group = game_draft_of(own.campaign).game.groups["Wealth"]
    assert (group.values, group.labels) == ((0, 1500), ("Poor, really", "Rich"))
    assert list(group.names) == ["Land, farmed", "Ships (old, new)", "1,000 Cuts"]


def test_the_text_is_drawn_again_without_saving(own):
    url, data = editor(own).follow("Edit as text").request_for("Keep in", text="title = 'Ours'")

    assert own.gm.post(url, data | {"redraw": ""}).value("text") == "title = 'Ours'"
    assert not GameDraft.objects.exists()


def test_rows_are_added_by_their_buttons_and_drawn_again_without_saving(own):
    add(own, "a balance", name="Gold")
    fresh = editor(own).follow("Edit Attributes")
    form = fresh.press("Add a price", prices({2: "3"}), max="").press("Add a step").press("Add a word")
    assert form.value("raise-cost-1-name") == "Gold"
    typed = {"raise-cost-1-amount": "2", "raise-cost-0-to.7": "9", "labels.5": "Vast"}
    url, data = form.request_for("Show what", typed)

    redrawn = own.gm.post(url, data | {"redraw": ""})

    assert {key: redrawn.value(key) for key in typed} == typed
    assert definition(own)["groups"] == own.campaign.house_rules["groups"]
    redrawn.press("Keep in")
    assert definition(own)["groups"]["Attributes"]["raise"]["cost"] == {
        "XP": "CHOOSE((new >= 2) + (new >= 7), 3, 9)",
        "Gold": 2,
    }
