"""Links to pages are in bookmarks, emails and chats, so a released URL stays."""

import re

import pytest

from tests.server import ROOT
from tests.site.test_access import routes


@pytest.mark.parametrize("file", ["urls-1.txt", "release-2/urls.txt"])
def test_every_released_url_still_has_a_view(file):
    released = (ROOT / "tests" / "formats" / file).read_text("utf-8").splitlines()
    today = {"/" + re.sub("<[^>]*>", "<>", route) for route in routes()}

    assert set(released) - today == set()
