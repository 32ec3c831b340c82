"""On a real server, a poll that finds nothing new is answered before Django, and any other by Django."""

import pytest

from tests.remote import Remote


@pytest.fixture(scope="module")
def gm(demo):
    return Remote(demo, "gm")


def test_a_poll_skips_the_middleware_until_something_changes(gm):
    poll = gm.poll_path()
    unchanged = gm.open(poll)
    assert (unchanged.status, unchanged.headers["Cache-Control"]) == (204, "no-store")
    assert "X-Frame-Options" not in unchanged.headers

    gm.press("/campaigns/1/award/award_points/", "Award", **{"award_points.points": 1})

    changed = gm.open(poll)
    assert (changed.status, changed.headers["X-Frame-Options"]) == (200, "DENY")
    assert gm.open(f"/pulse/?seen={changed.body.decode()}").status == 204


@pytest.mark.parametrize("query", ["", "seen=", "seen=1.forged", "seen=%FF%FE", f"seen={'9' * 30}.a", "&=&"])
def test_a_poll_without_a_current_token_needs_a_sign_in(demo, query):
    assert "/accounts/login/" in Remote(demo).open(f"/pulse/?{query}").url
