import pytest

from tests.site.table import Table


def with_character(game, name, **sheet):
    table = Table(game)
    table.accept(table.player, name, **sheet)
    return table


@pytest.fixture
def cards(db):
    """Return a C22 table. A whole pile is in this order: 2♣ 9♣ J♥, then the Black and the Red Joker."""
    return with_character("c22", "Samson", deck=["2C", "9C", "JH", "BJ", "RJ"], card_upgrades=1)


@pytest.fixture
def heroes(db):
    return with_character("four-color-hack", "Bee Girl", body=20)


@pytest.fixture
def empire(db):
    return with_character("fallen-empire", "Maren")
