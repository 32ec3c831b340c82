from contextlib import ExitStack

import pytest

from tests.other_browsers.firefox import firefox
from tests.other_browsers.webkit import webkit
from tests.server import serve_tests_database


@pytest.fixture(params=[firefox, webkit], ids=lambda start: start.__name__)
def open_as(request, transactional_db, tmp_path):
    """Serve the tests' database. Return a function that opens a new browser for a member of a `Table`."""
    start_browser = request.param
    with serve_tests_database(tmp_path) as server, ExitStack() as browsers:

        def open_as(member, path, window):
            folder = tmp_path / f"{start_browser.__name__}-{member.user.username}"
            folder.mkdir()
            person = browsers.enter_context(start_browser(server.url, folder))
            person.driver.set_window_rect(**window)
            person.sign_in_as(member)
            person.open(path)
            return person

        yield open_as
