"""An undo replays only the entries from the undone one on, and gives what a whole replay would."""

from uuid import uuid4

import pytest

from campaigns.advancement.undo import undo
from campaigns.characters.undoing import entries_to_replay
from campaigns.characters.verifying import find_fault
from rules.engine.refusals import Refusal
from tests.steps import step


def award(table, *amounts):
    for points in amounts:
        table.gm.award(table.player.character, step("award_points", points=points))


def undo_entry(table, number):
    undos = {table.player.character: [number]}
    undo(undos=undos, author=table.gm.user, reason="A mistake.", idempotency_key=uuid4())


def replayed_numbers(table, number):
    character = table.player.character
    return [entry.number for entry in entries_to_replay({character: [number]})[character.pk]]


def test_the_entries_before_an_undo_are_not_read(table):
    award(table, 1, 2, 4, 8)

    assert replayed_numbers(table, 4) == [3, 4]


def test_later_undos_bring_in_the_entries_that_they_undid(table):
    award(table, 1, 2, 4)
    undo_entry(table, 2)
    award(table, 8, 16)
    undo_entry(table, 3)
    points = table.player.sheet.character_points

    assert replayed_numbers(table, 6) == [1, 2, 3, 4, 5, 6, 7]
    undo_entry(table, 6)

    assert table.player.sheet.character_points == points - 16
    assert find_fault(table.player.character) == ""


def test_an_entry_that_does_not_exist_is_named(table):
    with pytest.raises(Refusal, match="There is no earlier entry 9 to undo"):
        undo_entry(table, 9)
