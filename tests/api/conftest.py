import pytest

from tests.api.script import Script


@pytest.fixture
def player(table):
    return Script.of(table.player)


@pytest.fixture
def gm(table):
    return Script.of(table.gm)


@pytest.fixture
def vesna(table):
    """Return the API path of the player's character."""
    return f"/characters/{table.player.character.pk}"
