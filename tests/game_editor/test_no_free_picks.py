"""A price that would be nothing by accident refuses a new pick, while old entries stand."""

from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command

from campaigns.advancement.undo import undo
from campaigns.transfer.exporting import character_file, to_json_text
from rules.engine.refusals import Refusal
from rules.games.custom.steps.rule_step import RuleStep
from tests.api.script import Script
from tests.site.table import Table
from tests.site.test_character_files import accepted
from tests.steps import step

GAME = """
title = "Scholars"
points.XP.start = 20
groups.Wits = {{ raise = {{ cost = {{ XP = 1 }} }}, lower = {{}} }}
groups.Ease = {{ score = "6 / Wits" }}
groups.Lore = {{ raise = {{ cost = {{ XP = "{price}" }}{more} }} }}
derived = {{ Effort = "12 / Wits", Toil = "Effort + Wits" }}
"""
LORE, WITS = step("raise", name="Lore"), step("raise", name="Wits")

pytestmark = pytest.mark.django_db


def playing(price, more=""):
    table = Table.playing(GAME.format(price=price, more=more))
    table.accept(table.player)
    return table


def undo_as_gm(table, entry):
    undos = {table.player.character: [entry.number]}
    undo(undos=undos, author=table.gm.user, reason="A slip.", idempotency_key=uuid4())


@pytest.mark.parametrize(
    ("price", "fault"),
    [
        ("12 / Wits", "divides by zero"),
        ("2 + 12 / old", "divides by zero"),
        ("MOD(7, Wits)", "divides by zero"),
        ("Toil", "divides by zero"),
        ("Ease", "divides by zero"),
        ("SUM(Ease)", "divides by zero"),
        ("3 * (old - new)", "comes to less than nothing"),
        ("new / 2", "rounds down to nothing"),
    ],
)
def test_the_pick_is_refused_with_its_reason(price, fault):
    table = playing(price)
    reason = f"Raising Lore to 1 has no price: the game's rule for its XP {fault} on this sheet. Ask the GM"

    assert reason in table.player.page("level_up").step_with("button", "Raise: Lore")
    assert reason in Script.of(table.player).submit(table.player.character, LORE)["message"]
    with pytest.raises(Refusal, match=fault):
        table.gm.submit(LORE, character=table.player.character)


@pytest.mark.parametrize(
    ("price", "paid"),
    [
        ("0", 0),
        ("IF(Wits = 0, 0, Toil)", 0),
        ("12 / MAX(Wits, 1)", 12),
        ("MAX(old - 5, 0)", 0),
        ("FLOOR(new / 2)", 0),
        ("new * 3 / 2", 1),
    ],
)
def test_a_price_that_is_meant_is_paid(price, paid):
    table = playing(price)

    table.player.submit(LORE)

    assert table.player.sheet.points == {"XP": 20 - paid}


def test_the_rules_page_does_not_call_it_free():
    table = playing("12 / old")

    assert "0→1 refused, since it divides by zero" in table.player.open(table.url("house_rules"))


def test_no_dice_are_rolled_for_it():
    table = playing("12 / Wits", ', by = "1d6"')
    character = table.player.character

    answer = Script.of(table.player).post(
        f"/characters/{character.pk}/roll", step=LORE, version=character.version
    )

    assert "divides by zero" in answer["message"]
    assert not character.kept_rolls.exists()


def test_a_waiting_proposal_cannot_become_free():
    table = playing("12 / Wits", ", approval = true")
    table.player.submit(WITS)
    proposal = table.player.propose(LORE)

    with pytest.raises(Refusal, match="A waiting proposal needs"):
        table.player.submit(step("lower", name="Wits"))
    table.gm.award(table.player.character, step("set", name="Wits", to=0))
    with pytest.raises(Refusal, match="divides by zero"):
        table.gm.approve(proposal)


def test_an_approval_that_divides_by_zero_waits_for_the_gm():
    assert playing("1", ', approval = "new / Wits > 2"').player.submit(LORE).is_waiting


def test_an_undo_cannot_make_a_later_purchase_free():
    table = playing("12 / Wits")
    wits = table.player.submit(WITS)
    table.player.submit(LORE)

    with pytest.raises(Refusal, match="would no longer apply: Raising Lore to 1 has no price"):
        undo_as_gm(table, wits)


@pytest.mark.parametrize("price", ["12 / Wits", "old - 5", "new / 2"])
def test_an_entry_that_was_free_still_verifies_undoes_exports_and_imports(price, monkeypatch):
    table = playing(price)
    award = table.gm.award(table.player.character, step("award", name="XP", times=2))
    with monkeypatch.context() as as_released:
        as_released.setattr(RuleStep, "apply_new", RuleStep.apply)
        free = table.player.submit(LORE)

    undo_as_gm(table, award)
    call_command("verify", stdout=StringIO())
    accepted(table, to_json_text(character_file(table.player.character)))
    undo_as_gm(table, free)

    assert (table.other.sheet.stats["Lore"], table.other.sheet.points) == (1, {"XP": 20})
    assert (table.player.sheet.stats["Lore"], table.player.sheet.points) == (0, {"XP": 20})
