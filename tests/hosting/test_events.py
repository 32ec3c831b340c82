"""A real server holds an open page's request for news, and sends it what its reader may see."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.pages.live_events import CHANGED
from campaigns.server.long_polls import MAX_HELD_A_BROWSER, MAX_HELD_A_PERSON
from tests.receivers import eventually
from tests.remote import Remote, next_event

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def gm(demo):
    return Remote(demo, "gm")


def test_an_answer_ends_with_the_first_roll_or_change_that_its_reader_may_see(demo, gm):
    with Remote(demo, "player2").listen("/campaigns/1/rolls/") as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert stream.headers["Content-Encoding"] is None

        gm.press("/campaigns/1/rolls/", "Roll", formula="1d1+12", is_secret="on")
        gm.press("/campaigns/1/rolls/", "Roll", formula="1d1+6", label="<b>Luck</b>", is_secret=[])
        name, text = next_event(stream)
        assert name == "roll"
        assert text.startswith("Ruth <b>Luck</b> 1d1+6 Total: 7")
        assert [next_event(stream), next_event(stream)] == [("renew", ""), None]

    with Remote(demo, "player2").listen("/campaigns/1/") as stream:
        gm.press("/campaigns/1/award/award_points/", "Award", **{"award_points.points": 1})
        assert [next_event(stream), next_event(stream)] == [("changed", ""), None]


def test_a_stream_goes_on_after_a_roll(demo, gm):
    with Remote(demo, "player2").listen("/campaigns/1/rolls/", stream=1) as stream:
        for _ in range(2):
            gm.press("/campaigns/1/rolls/", "Roll", formula="1d6")
            assert next_event(stream)[0] == "roll"


def is_held(stream):
    with stream:
        return stream.readline() == b": open\n"


def test_windows_that_ask_at_once_leave_their_browser_some_connections(demo):
    player = Remote(demo, "player1")
    with ThreadPoolExecutor(8) as windows:
        streams = list(windows.map(player.listen, ["/"] * 8))

    assert sum(map(is_held, streams)) == MAX_HELD_A_BROWSER
    eventually(lambda: is_held(player.listen("/")))


def test_held_requests_take_no_thread_and_one_person_has_only_so_many(demo, gm):
    browsers = [Remote(demo, "player3") for _ in range(MAX_HELD_A_PERSON // MAX_HELD_A_BROWSER + 1)]

    streams = [browser.listen("/") for browser in browsers * MAX_HELD_A_BROWSER]

    assert is_held(gm.listen("/"))
    assert sum(map(is_held, streams)) == MAX_HELD_A_PERSON


@pytest.mark.parametrize("query", ["", "seen=", "seen=1.forged", "seen=%FF%FE", f"seen={'9' * 30}.a", "&=&"])
def test_a_stranger_is_told_nothing(demo, query):
    assert Remote(demo).open(f"/events/?{query}&campaign=1&after=0").body.decode() == CHANGED
