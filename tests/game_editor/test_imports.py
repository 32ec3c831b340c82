"""A character's file comes into a campaign whose game isn't quite the one that it was played in."""

from copy import deepcopy

import pytest

from campaigns.characters.models import Character
from tests.rules.custom_table import example
from tests.rules.plain_words import formula_syntax_in
from tests.rules.walks.custom import games
from tests.site.table import Table
from tests.site.test_character_files import paste

pytestmark = pytest.mark.django_db


def file_from(game, **stats):
    return {"system": "custom", "name": "Odalys", "house_rules": game, "start": {"stats": stats}}


def test_a_file_from_another_game_is_sent_only_once_its_player_insists():
    table = Table("custom", house=games()["clans"])

    asked = paste(table.player, file_from(example("tables"), Wizard=1))

    assert "from another game, Class tables, and the campaign plays Clans and dots" in asked
    assert not Character.objects.exists()
    sent = asked.press("Import", from_any_game="on")
    assert "only in the file's game Class (stage)," in sent
    assert "only in this campaign's game Clan (stage)," in sent
    assert "Skills: “Each can rise to 2” in the file, “Each can rise to 5” here." in sent
    assert formula_syntax_in(sent.text) == []
    assert "No longer in the game Wizard 1" in sent
    assert "Fighter 0" not in sent


def test_only_the_gm_is_shown_a_formula_and_only_where_words_hide_the_difference():
    table, theirs = Table("custom", house=games()["clans"]), deepcopy(example("clans"))
    price = theirs["groups"]["Powers"]["raise"]["cost"]
    price["XP"] = price["XP"].replace("5, 7", "4, 7")

    sent = paste(table.player, file_from(theirs))

    assert "in both, but the details differ." in sent
    assert formula_syntax_in(sent.text) == []
    assert "IF(FAVOURED(), 4, 7)" in table.gm.open("/queue/")


def test_rules_that_an_earlier_release_stored_are_still_compared():
    table = Table("custom", house=games()["clans"])
    paste(table.player, file_from(example("clans")))

    Character.objects.update(imported_rules=[row[:3] for row in table.player.character.imported_rules])

    assert "Its house rules are the same as this campaign's." in table.gm.open("/queue/")


def test_a_game_that_became_the_campaigns_own_is_the_same_game():
    table, at_first = Table("custom", house=games()["clans"]), deepcopy(example("clans"))
    at_first["points"]["Glory"] = {}
    at_first["groups"]["Powers"]["raise"]["cost"] = {"XP": "1"}
    history = {"entries": [{"steps": []}, {"steps": [], "house_rules": example("clans")}]}

    paste(table.player, file_from(at_first) | history)

    queue = table.gm.open("/queue/")
    assert "other house rules" not in queue
    assert "Its house rules are the same as this campaign's." in queue
    folded = queue.soup.find(lambda tag: tag.name == "details" and "changed during its history" in tag.text)
    assert not folded.has_attr("open")
    assert "Glory" in folded.text
    assert "Powers" in folded.text
