"""Two servers on one PostgreSQL, each with a data folder of its own."""

from io import BytesIO

import pytest
from PIL import Image

from tests.receivers import Discord, eventually
from tests.remote import Remote, next_event
from tests.server import Server, database_for

pytestmark = pytest.mark.postgres(only=True)


@pytest.fixture(scope="module")
def discord():
    with Discord() as discord:
        yield discord


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, discord):
    """Start two servers at the same time, on one empty database."""
    folder = tmp_path_factory.mktemp("nodes")
    settings = {"DATABASE_URL": database_for(folder), "LEVELBOOK_WEBHOOK_HOSTS": discord.host}
    first, second = (Server(folder / name, "--demo", settings=settings) for name in "ab")
    with first, second:
        yield first, second


def test_one_of_them_migrates_and_adds_the_demo(nodes):
    assert sorted("Added the demo" in node.output for node in nodes) == [False, True]


def test_a_sign_in_and_a_draft_carry_over(nodes):
    player = Remote(nodes[0], "player1")
    player.press("/characters/1/level-up/", "Advance")

    player.site = nodes[1].url

    assert "You have picks that aren't submitted yet." in player.open("/characters/1/")


def test_both_serve_a_portrait(nodes):
    first, second = (Remote(node, "gm").open("/characters/1/portrait/").body for node in nodes)

    assert first == second
    assert Image.open(BytesIO(first)).format == "WEBP"


def test_failed_sign_ins_are_counted_together(nodes):
    answers = [Remote(nodes[attempt % 2]).sign_in("player4", "wrong") for attempt in range(11)]

    assert ["Too many" in answer for answer in answers] == [False] * 10 + [True]


def test_each_message_of_the_outbox_is_sent_once(nodes, discord):
    gm = Remote(nodes[0], "gm")
    gm.press("/campaigns/1/discord/", "Save", url=discord.url)

    for points in range(1, 9):
        gm.site = nodes[points % 2].url
        gm.press("/campaigns/1/award/award_points/", "Award", **{"award_points.points": points})

    eventually(lambda: "Earned 8" in str(discord.posts))
    assert len(discord.posts) == len({post["content"] for post in discord.posts}) == 8


def test_a_roll_and_a_mark_on_one_reach_a_page_that_is_open_on_the_other(nodes):
    player = Remote(nodes[0], "player1")
    with Remote(nodes[1], "gm").listen("/campaigns/1/screen/", stream=1) as screen:
        player.press("/characters/1/", "Roll it", formula="1d1+41")
        name, text = next_event(screen)
        assert (name, "Vesna Kade 1d1+41 Total: 42" in text) == ("roll", True)

        player.press("/characters/1/", "+")
        assert next_event(screen) == ("changed", "")


def test_they_reach_a_page_that_asks_again_after_each_answer_too(nodes):
    player, gm = Remote(nodes[0], "player1"), Remote(nodes[1], "gm")
    with gm.listen("/campaigns/1/screen/") as screen:
        player.press("/characters/1/", "Roll it", formula="1d1+42")
        name, text = next_event(screen)
        assert (name, "Vesna Kade 1d1+42 Total: 43" in text) == ("roll", True)
        assert next_event(screen) == ("renew", "")

    with gm.listen("/campaigns/1/screen/") as screen:
        player.press("/characters/1/", "+")
        assert next_event(screen) == ("changed", "")
