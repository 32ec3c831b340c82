"""A shared world, in which no page may grow with the number of characters."""

from campaigns.characters.verifying import find_fault
from harness.worlds import build_world


def test_a_world_built_in_bulk_has_ledgers_that_replay(db):
    world = build_world(players=5, characters=7, game_sessions=3, tables=1)

    assert [each.entry_count for each in world.characters] == [4, 3, 3, 3, 3, 3, 3]
    assert {find_fault(each) for each in world.characters} == {""}
