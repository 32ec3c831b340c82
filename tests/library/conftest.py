import pytest


@pytest.fixture
def stocked(table):
    """Return the Ron D6 table with the nine rows of library.csv."""
    return table.stock_library()
