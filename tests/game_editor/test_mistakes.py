"""Each mistake shows at its own field, before and after Keep, whatever else is wrong."""

import pytest

from campaigns.game_editor.models import GameDraft
from tests.game_editor.scenes import add, edit, editor, error_at
from tests.rules.custom_table import game, mistakes

CIRCLE = {"A": "B", "B": "A"}


def fields_with_errors(page):
    return {each["id"][3:-6] for each in page.soup.select(".error[id^=id_]")}


@pytest.mark.parametrize(
    ("definition", "places"),
    [
        ({"points": {"XP": {"start": "x"}}, "derived": {"A": "Nope"}}, ["points.XP.start", "derived.A"]),
        ({"derived": {"A": "", "B": "A + Nope"}}, ["derived.A", "derived.B"]),
        ({"title": "", "derived": CIRCLE}, ["title", "derived.A"]),
        ({"derived": {"C": "Nope", **CIRCLE}}, ["derived.C", "derived.A"]),
        ({"derived": {**CIRCLE, "C": "C"}}, ["derived.A", "derived.C"]),
        ({"checks": [5, {}, {"requires": "Nope"}]}, ["checks.0", "checks.1.requires", "checks.2.requires"]),
        (
            {"tracks": {"T": {"mxa": 1, "shwo": 2, "max": "Nope"}}},
            ["tracks.T.mxa", "tracks.T.shwo", "tracks.T.max"],
        ),
        ({"texts": [f"T{n}" for n in range(51)], "derived": {"A": "Nope"}}, ["texts", "derived.A"]),
        ({"groups": {"G": {"nmaes": ["Axe"]}}, "derived": {"A": "Axe"}}, ["groups.G.nmaes"]),
        (
            {
                "groups": {"G": {"names": ["A", "B", 3]}},
                "creation": [{"title": "T", "stats": ["G"], "spreads": [[1, 2]]}],
            },
            ["groups.G.names"],
        ),
        ({"groups": {"G": {"values": [4, "x", 8]}}}, ["groups.G.values.1"]),
    ],
)
def test_a_mistake_neither_hides_another_nor_invents_one(definition, places):
    assert sorted(mistakes(game() | definition)) == sorted(places)


def test_a_mistake_doesnt_hide_a_limit():
    long = "+".join("1" * 200)
    heavy = {"cost": {"XP": long}, "gives": {"XP": long}, "requires": long, "approval": long}

    found = mistakes(game() | {"points": {"XP": {}}, "derived": {"A": "Nope"}, "options": {"Rest": heavy}})

    assert list(found) == ["derived.A", "options.Rest"]


def test_mistakes_stay_at_their_fields_after_keep_and_on_coming_back(own):
    typed = {
        "start": "one",
        "max": "Nope",
        "raise-limit": "formula",
        "raise-per": "Moon",
        "raise-approval": "on",
        "raise-approval_if": "new > Sun",
    }
    wrong = {"start", "max", "raise-per", "raise-approval_if"}

    assert fields_with_errors(editor(own).follow("Edit Attributes").press("Show what", typed)) == wrong
    assert fields_with_errors(edit(own, "Attributes", typed)) == wrong
    assert fields_with_errors(editor(own).follow("Edit Attributes")) == wrong


def test_a_field_that_cant_be_kept_hides_no_other_mistake(own):
    page = add(own, "a group", name="might", max="CHOOSE(1, 1,000)", start="one", score="Nope")

    assert fields_with_errors(page) == {"name", "max", "start", "score"}
    assert "something called Might already" in error_at(page, "name")
    assert not GameDraft.objects.exists()


def test_a_mistake_that_is_typed_away_goes_though_another_field_is_wrong(own):
    page = edit(own, "Attributes", max="Nope").press("Keep in", max="5", name="")

    assert fields_with_errors(page) == {"name"}


def test_a_formulas_box_is_in_the_row_of_the_menu_that_needs_it(own):
    page = edit(own, "Attributes", {"raise-limit": "formula"})

    row = page.soup.find(id="id_raise-limit").find_parent(class_="fields")
    assert row.find(id="id_raise-per")["data-shown-for"] == "formula"
    assert "Say what must change" in error_at(page, "raise-per")
