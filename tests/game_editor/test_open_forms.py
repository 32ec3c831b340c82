"""A form that is open while the game changes keeps what was typed, under the new names."""

import pytest

from campaigns.game_editor.models import GameDraft
from rules.games.custom.definition import Renaming
from tests.game_editor.scenes import save
from tests.site.table import Table

GAME = b"""
title = "Ours"
texts = ["Ambition"]
[points.XP]
[points.Glory]
[groups.Attributes]
names = ["Might", "Grace"]
[awards.Victory]
gives = { XP = 10 }
max_times = 1
"""


@pytest.fixture
def ours(db):
    table = Table.playing(GAME)
    table.accept(table.player)
    return table


def rename(table, kind, *pairs):
    save_game(
        table,
        table.campaign.ruleset.house.after([Renaming(kind=kind, old=a, new=b) for a, b in pairs]).to_json(),
    )


def save_game(table, definition):
    GameDraft.objects.create(campaign=table.campaign, definition=definition)
    save(table)


def extra(table, key):
    return f"each{table.player.character.pk}.{key}"


def test_a_close_out_follows_a_renamed_balance(ours):
    form = ours.gm.open(ours.url("close_out"))
    previewed = form.press("Preview", {"party.xp": "3", extra(ours, "xp"): "2"}, title="Ash")
    rename(ours, "balance", ("XP", "Marks"))

    page = previewed.press("Record it")

    assert "The balance XP is now called Marks." in page
    assert (page.value("party.marks"), page.value(extra(ours, "marks"))) == ("3", "2")
    page.press("Preview").press("Record it")
    assert ours.player.sheet.points == {"Marks": 5, "Glory": 0}


def test_a_mend_follows_two_balances_that_swap_names(ours):
    ours.close_out(party__xp="30", party__glory="1", **{extra(ours, "xp"): "2"})
    form = ours.gm.open(ours.url("mend_close_out", 1))
    rename(ours, "balance", ("XP", "Spare"), ("Glory", "XP"), ("Spare", "Glory"))

    form.press("Preview", {"party.xp": "3"}).press("Preview").press("Record it")

    assert ours.player.sheet.points == {"Glory": 5, "XP": 1}


def test_a_catch_up_follows_a_renamed_award(ours):
    journal = ours.close_out(party__victory="true", present=[])
    form = journal.follow("Catch someone up")
    rename(ours, "award", ("Victory", "Triumph"))

    form.press("Preview", awarded=ours.player.character.pk).press("Record it")

    assert ours.player.sheet.points["XP"] == 10


def test_a_tick_that_has_become_a_number_counts_once(ours):
    form = ours.gm.open(ours.url("close_out"))
    save_game(ours, ours.campaign.house_rules | {"awards": {"Victory": {"gives": {"XP": 10}}}})

    form.press("Preview", {"party.victory": "true"}, title="Ash").press("Record it")

    assert ours.player.sheet.points["XP"] == 10


def test_a_balance_that_was_removed_is_named_before_anything_is_recorded(ours):
    previewed = ours.gm.open(ours.url("close_out")).press("Preview", {"party.glory": "3"}, title="Ash")
    save_game(ours, ours.campaign.house_rules | {"points": {"XP": {}}})

    page = previewed.press("Record it")

    assert "Glory" in page.soup.find(role="alert").get_text()
    assert ("Nothing was recorded" in page, ours.campaign.game_session_count) == (True, 0)


def test_an_award_goes_to_the_balance_that_was_meant(ours):
    form = ours.gm.open(ours.url("award", "award"))
    rename(ours, "balance", ("XP", "Marks"), ("Glory", "XP"))

    form.press("Give an award", {"award.name": "XP", "award.times": "4"})

    assert ours.player.sheet.points == {"Marks": 4, "XP": 0}


def test_setting_a_stat_follows_its_new_name(ours):
    form = ours.gm.open(ours.url("award", "set"))
    rename(ours, "stat", ("Might", "Brawn"))

    form.press("Set a stat", {"set.name": "Might", "set.to": "4"}, characters=ours.player.character.pk)

    assert ours.player.sheet.stats["Brawn"] == 4


def test_a_correction_follows_a_balance_a_group_and_a_stat(ours):
    form = ours.gm.open(f"{ours.player.character.get_absolute_url()}correct/")
    rename(ours, "balance", ("XP", "Marks"))
    rename(ours, "group", ("Attributes", "Traits"))
    rename(ours, "stat", ("Might", "Brawn"))

    page = form.press("Review", {"sheet.numbers.xp": "7", "sheet.group_attributes.listed.might": "3"})

    assert (page.value("sheet.numbers.marks"), page.value("sheet.group_traits.listed.brawn")) == ("7", "3")


def test_a_text_follows_its_new_title(ours):
    form = ours.player.page("texts")
    rename(ours, "text", ("Ambition", "Dream"))

    form.press("Save", ambition="To see the sea.")

    assert ours.player.character.texts == {"Dream": "To see the sea."}
