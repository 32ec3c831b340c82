"""Links to pages are in bookmarks, emails and chats, so a released URL stays."""

import re

from tests.server import ROOT
from tests.site.test_access import routes


def test_every_released_url_still_has_a_view():
    released = (ROOT / "tests" / "formats" / "urls-1.txt").read_text("utf-8").splitlines()
    today = {"/" + re.sub("<[^>]*>", "<>", route) for route in routes()}

    assert set(released) - today == set()
