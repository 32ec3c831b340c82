"""A real server holds an open page's stream, and sends it what its reader may see."""

from contextlib import ExitStack

import pytest

from campaigns.site.event_streams import MAX_STREAMS_A_PERSON
from tests.receivers import eventually
from tests.remote import Remote, next_event

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def gm(demo):
    return Remote(demo, "gm")


def test_a_page_is_sent_each_roll_and_then_told_of_a_change(demo, gm):
    with Remote(demo, "player2").listen("/campaigns/1/") as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert stream.headers["Content-Encoding"] is None

        gm.press("/campaigns/1/rolls/", "Roll", formula="1d1+12", is_secret="on")
        gm.press("/campaigns/1/rolls/", "Roll", formula="1d1+6", label="<b>Luck</b>", is_secret=[])
        name, text = next_event(stream)
        assert (name, text.startswith("Ruth 1d1+6 <b>Luck</b> Total: 7")) == ("roll", True)

        gm.press("/campaigns/1/award/award_points/", "Award", **{"award_points.points": 1})
        assert [next_event(stream), next_event(stream)] == [("changed", ""), None]


def test_open_streams_take_no_thread_and_one_person_has_only_so_many(demo, gm):
    def is_held(stream):
        with stream:
            return stream.readline() == b": open\n"

    player = Remote(demo, "player3")
    with ExitStack() as streams:
        for _ in range(MAX_STREAMS_A_PERSON):
            assert streams.enter_context(player.listen("/")).readline() == b": open\n"

        assert not is_held(player.listen("/"))
        assert is_held(gm.listen("/"))

    eventually(lambda: is_held(player.listen("/")))


@pytest.mark.parametrize("query", ["", "seen=", "seen=1.forged", "seen=%FF%FE", f"seen={'9' * 30}.a", "&=&"])
def test_a_stranger_is_told_nothing(demo, query):
    assert "/accounts/login/" in Remote(demo).open(f"/pulse/?{query}").url
    assert Remote(demo).open(f"/pulse/events/?{query}&campaign=1&after=0").status == 204
