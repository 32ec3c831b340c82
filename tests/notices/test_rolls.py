"""Rolls on their way to Discord."""

import re

import pytest

from campaigns.characters.models import Character
from campaigns.notices.models import Message
from tests.notices.outbox import SITE, award_points, deliver
from tests.play.test_log import roll_d6


@pytest.fixture
def channel(table, discord):
    table.gm.open(table.url("discord")).press("Send rolls too")
    return discord


def labels_in(posts):
    return [label for post in posts for label in re.findall(r"\(([\w-]+)", post["content"])]


@pytest.mark.postgres
def test_waiting_rolls_share_a_post_that_has_no_secret_or_private_one(table, channel):
    Character.objects.filter(pk=table.accept(table.other, "Shade").pk).update(is_private=True)
    deliver()
    channel.posts.clear()
    table.player.roll("Agility", label="first")
    table.other.roll("Agility", label="private")
    table.gm.roll("Agility", character=table.other.character, label="secret-private", is_secret=True)
    table.gm.roll("Agility", character=table.player.character, label="secret-stat", is_secret=True)
    roll_d6(table.gm, "secret-formula", is_secret=True)
    roll_d6(table.other, "last")

    deliver()

    [post] = channel.posts
    assert (labels_in([post]), "Shade" in post["content"]) == (["first", "last"], False)
    assert post["content"].endswith(f"\n<{SITE}{table.campaign.get_absolute_url()}>")


def test_a_roll_by_itself_links_to_its_page(table, channel):
    roll = roll_d6(table.player)

    deliver()

    assert channel.posts[0]["content"].endswith(f"<{SITE}{roll.get_absolute_url()}>")


def test_news_goes_ahead_of_a_burst_of_rolls_and_each_roll_arrives_once(table, channel):
    labels = [f"roll-{number}" for number in range(120)]
    for label in labels:
        roll_d6(table.player, f"{label} {'🎲' * 10}")
    news = award_points(table)

    deliver()

    assert (channel.first_lines[0], labels_in(channel.posts)) == (news, labels)
    assert len(channel.paths) == len(channel.posts) <= 5


@pytest.mark.parametrize("status", [429, 500])
def test_a_post_that_fails_keeps_all_its_rolls(table, channel, wait, status):
    for label in ("first", "second"):
        roll_d6(table.player, label)
    channel.will_answer(status)
    wait(seconds=0)
    deliver()
    roll_d6(table.player, "third")
    deliver()
    assert channel.posts == []

    wait(seconds=5)
    deliver()

    assert (len(channel.posts), labels_in(channel.posts)) == (1, ["first", "second", "third"])
    assert not Message.objects.exists()
