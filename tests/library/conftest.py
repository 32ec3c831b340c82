import pytest


@pytest.fixture
def stocked(table):
    """Return the Ron D6 table with the nine rows of library.csv."""
    return table.stock_library()


@pytest.fixture
def secretive(stocked):
    return stocked.stock_library(
        "power|Drowned Voice|||secret||The sea speaks.",
        "talent|Gills||Agility 2D, Marked by the Deep|open",
        "talent|Dry||not marked by the deep|open",
        "talent|Salty||Patron or Drowned Voice|open",
        "talent|Wet||was once Marked by the Deep|open",
    )
