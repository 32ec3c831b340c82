import pytest

from tests.site.table import Table


@pytest.fixture
def own(db):
    """Return a table of Spend XP. `player` has a character with 30 XP."""
    table = Table.playing("spend-xp")
    table.accept(table.player, points={"XP": 30})
    return table
