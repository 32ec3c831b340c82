"""Helpers that fill the outbox and send what is in it."""

from campaigns.notices import outbox
from campaigns.notices.worker import send_next
from tests.site.table import PASSWORD
from tests.steps import step

SITE = "https://games.example.org"


def connect(table, discord):
    return table.gm.open(table.url("settings")).follow("Discord").press("Save the webhook", url=discord.url)


def ask_for_email(person):
    page = person.open("/accounts/").follow("Change email")
    return page.press("Save", email=f"{person.user}@example.org", password=PASSWORD, wants_email="on")


def award_points(table, points=1, story=""):
    """Award points to the player, and return the first line that the channel should get."""
    entry = table.gm.award(table.player.character, step("award_points", points=points), story=story)
    return f"**Vesna**: {entry.summary['lines'][0]}"


def deliver():
    """Do what the worker would do now, in this thread."""
    for receiver in outbox.ready_receivers():
        while send_next(receiver, SITE):
            pass
