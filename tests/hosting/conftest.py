import pytest

from tests.server import Server, with_demo


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Serve the demo, for all the tests of one module."""
    with Server(with_demo(tmp_path_factory.mktemp("demo")), "--demo") as server:
        yield server
