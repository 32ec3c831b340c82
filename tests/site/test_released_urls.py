"""Links to pages are in bookmarks, emails and chats, so a released page keeps its URL, as does the API."""

import re

import pytest

from tests.server import ROOT
from tests.site.test_access import routes

# Only a page's own forms, images and scripts use these, so they may change.
INTERNAL = re.compile(
    r"""
    /demo/ | /pulse/.* | /queue/approve/ | /accounts/tokens/<>/revoke/
    | /proposals/<>/(accept|approve|ask|comment|pick-again|reject|send-again|withdraw)/
    | /campaigns/<>/(
        discord/.+ | invitations | invitations/<>/revoke | library/<>/delete | library/write-ins
        | picture | screen/confirm/<>
    )/
    | /characters/<>/(
        dice | discard | gear | goal/drop | goal/follow | history/<>/pick-again | log/remove | mark | notes
        | player | portrait | retire | share | share/revoke
    )/
    """,
    re.VERBOSE,
)


@pytest.mark.parametrize("file", ["urls-1.txt", "release-2/urls.txt", "release-3/urls.txt"])
def test_every_released_page_link_and_endpoint_still_has_a_view(file):
    released = (ROOT / "tests" / "formats" / file).read_text("utf-8").splitlines()
    today = {"/" + re.sub("<[^>]*>", "<>", route) for route in routes()}

    assert {url for url in released if not INTERNAL.fullmatch(url)} - today == set()
