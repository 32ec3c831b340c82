"""Clans and dots on a phone, from a new character to another clan's power, which the Narrator approves."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.slow

ATTRIBUTES = ("Agility", "Presence", "Guile", "Wits", "Stamina", "Poise", "Intellect", "Resolve", "Strength")
SKILLS = ("Stealth", "Insight", "Persuasion", "Brawl", "Drive", "Occult")


def choose(player, *names):
    for name in names:
        player.tick(re.compile(rf"^\s*{name}\b(?! again)"))


def test_a_moth_is_made_rolls_a_pool_and_learns_another_clans_power(table_site):
    table = Table("clans-and-dots")
    player = table_site.open_as(table.player, table.url("new_character"))
    player.fill("Character's name", "Oru")
    player.tap("Begin")
    choose(player, "Moths")
    player.tap("Next")
    choose(player, "Allure", "Sight", "Speed")
    player.tap("Next", *(f"{name}: no number" for name in ATTRIBUTES))
    player.tap("Next", "Spread 2", *(f"{name}: no number" for name in SKILLS), "Next")
    choose(player, "Allies", "Contacts", "Fame", "Lair", "Debt")
    player.tap("Next")
    choose(player, "Prowler")
    player.tap("Review", "Start playing", "Roll Stealth")
    expect(player.page.locator("#dice-result")).to_contain_text(re.compile("success|failure|critical", re.I))
    expect(player.page.locator("#dice .die")).to_have_count(8)
    player.check()

    table.gm.award(table.player.character, step("award", name="XP", times=7))
    player.tap("Level up", "Show Powers", "Take: Might", "Review", "Send to the Narrator")
    table_site.open_as(table.gm, table.player.character.proposals.latest("pk")).tap("Approve")

    player.page.reload()
    expect(player.page.locator(".sheet")).to_contain_text("Iron Grip")
    assert table.player.sheet.points == {"XP": 0}
