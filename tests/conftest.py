import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.browser.chromium import NO_BROWSER
from tests.site.table import Table

# Seeded, so that a run is the same every time.
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture
def table(db):
    """A Ron D6 campaign. Its player has an advancement to spend; `other` plays too."""
    return Table.ron_d6()


def pytest_terminal_summary(terminalreporter):
    if any(NO_BROWSER in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(f"THE BROWSER TESTS WERE SKIPPED. {NO_BROWSER}", yellow=True, bold=True)
