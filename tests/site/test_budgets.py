"""What a new character gets in the built-in games: the GM's budgets, and what the queue says of them."""

import pytest

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from rules.engine.house_rules import values_over_time
from rules.games.four_color_hack.abilities import ABILITIES
from rules.games.ron_d6.sheet import ATTRIBUTES
from tests.site.table import Table

pytestmark = pytest.mark.django_db

SEVEN_5DS = {"attributes": dict.fromkeys(ATTRIBUTES, "5D")}
SIX_18S = {"abilities": dict.fromkeys(ABILITIES, 18)}


def test_with_no_budget_the_queue_shows_the_totals_and_leads_the_gm_to_set_one():
    table = Table("ron-d6")
    table.player.bring(**SEVEN_5DS)

    queue = table.gm.open("/queue/")
    assert "Attribute dice 35D Highest attribute 5D" in queue
    assert "This campaign has no budget for these totals." in queue
    typed = {"house.starting_attribute_dice": "18", "house.starting_attribute_max": "4"}
    queue.follow("Set what a new character gets").press("Save settings", typed)

    queue = table.gm.open("/queue/")
    assert "Over budget: Attribute dice: 35D, where a new character gets 18D. That is 17D over." in queue
    assert "Highest attribute: 5D, where a new character gets at most 4D. That is 1D over." in queue
    rules_page = table.player.open(table.url("house_rules"))
    assert "What a new character gets Attribute dice: 18" in rules_page
    assert "not set" not in rules_page
    queue.press("Accept")
    assert table.player.character.is_active


@pytest.mark.parametrize(
    ("game", "budget", "sheet", "veteran", "total"),
    [
        ("ron-d6", {"starting_attribute_dice": 18}, SEVEN_5DS, {"rank": "Hero +2"}, "35D"),
        ("four-color-hack", {"starting_ability_total": 72}, SIX_18S, {"level": 6}, "108"),
        ("c22", {"starting_potentials": 21}, {"skill_points": 0}, {"level": 3}, "24"),
    ],
)
def test_a_veteran_isnt_judged_as_a_new_character(game, budget, sheet, veteran, total):
    table = Table(game)
    table.gm.change_house_rules(**budget)

    table.player.bring(**sheet, **veteran)
    queue = table.gm.open("/queue/")
    assert total in queue
    assert "Over budget" not in queue
    assert "no budget" not in queue

    table.other.bring(**sheet)
    assert f"{total}, where" in table.gm.open("/queue/")


def test_an_emptied_box_takes_a_budget_away():
    table = Table("four-color-hack")
    table.gm.change_house_rules(starting_idioms=3)

    table.gm.open(table.url("settings")).press("Save settings", {"house.starting_idioms": ""})

    assert table.campaign.house_rules_versions.latest("number").lines == [
        "Idioms for a new character: 3 → not set"
    ]


def test_house_rules_that_were_stored_without_budgets_havent_changed():
    table = Table("c22")
    stored = {"upgrades_per_level": 1, "potentials_per_raise": 3, "specific_max": 4}
    Campaign.objects.update(house_rules=stored)
    table.player.bring()
    Character.objects.update(
        is_imported=True, imported_rules=values_over_time([table.campaign.ruleset.house])
    )

    settings = table.gm.open(table.url("settings"))
    assert settings.value("house.starting_potentials") == "24"
    settings.press("Save settings")

    assert (table.campaign.house_rules, table.campaign.house_rules_versions.count()) == (stored, 1)
    assert [key for key, *_ in table.player.character.imported_rules] == list(stored)
    assert "Its house rules are the same as this campaign's." in table.gm.open("/queue/")


def test_in_fallen_empire_only_the_points_that_the_gm_gives_play_at_once():
    table = Table("fallen-empire")
    table.gm.change_house_rules(starting_points=4)

    assert table.campaign.ruleset.new_sheet.points == 4
    assert table.player.bring(points=4).is_active
    assert table.other.bring(points=10).is_new
