"""An undo replays only the entries from the undone one on, and gives what a whole replay would."""

from unittest.mock import patch
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.advancement.undo import close_out_entries, undo
from campaigns.characters.undoing import entries_to_replay
from campaigns.characters.verifying import find_fault
from harness.queries import queries_of
from harness.sample_campaign import build_sample_campaign
from rules.engine import history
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


def test_undoing_the_latest_close_out_applies_as_many_steps_after_a_long_history(db):
    def steps_applied(entries):
        sample = build_sample_campaign("ron-d6", characters=2, entries=entries, name=str(entries))
        sample.table.close_out("Again", "", sample.party, points=1)
        undos = close_out_entries(sample.campaign.game_sessions.latest("number"))
        with patch.object(history, "apply_entry", wraps=history.apply_entry) as apply_entry:
            undo(undos=undos, author=sample.gm, reason="Too soon.", idempotency_key=uuid4())
        return apply_entry.call_count

    assert steps_applied(4) == steps_applied(400) == 2


def test_undoing_the_latest_close_out_reads_as_many_rows_after_a_long_history(db):
    def rows_read(entries):
        sample = build_sample_campaign("ron-d6", characters=2, entries=entries, name=str(entries))
        sample.table.close_out("Again", "", sample.party, points=1)
        undos = close_out_entries(sample.campaign.game_sessions.latest("number"))
        queries = queries_of(
            lambda: undo(undos=undos, author=sample.gm, reason="Oh.", idempotency_key=uuid4())
        )
        with connection.cursor() as cursor:
            selects = (query for query in queries if query[0].startswith("SELECT"))
            return sum(len(cursor.execute(*query).fetchall()) for query in selects)

    assert rows_read(4) == rows_read(400)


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
