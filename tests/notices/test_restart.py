"""The outbox of a real `levelbook serve`."""

import pytest

from tests.receivers import TOKEN, Discord, MailServer, eventually
from tests.remote import Remote
from tests.server import DEMO_PASSWORD, Server, with_demo


def claims(server):
    query = "SELECT id FROM notices_message WHERE claimed_until IS NOT NULL"
    with server.connect_to_database() as database:
        return database.execute(query).fetchall()


@pytest.mark.slow
def test_what_was_queued_while_the_receivers_were_down_arrives_after_a_restart(tmp_path):
    discord, mail = Discord(), MailServer()
    settings = {
        "LEVELBOOK_WEBHOOK_HOSTS": discord.host,
        "LEVELBOOK_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
    }
    with Server(with_demo(tmp_path), "--demo", settings=settings) as server:
        gm, player = Remote(server, "gm"), Remote(server, "player1")
        gm.press(gm.press("/campaigns/1/discord/", "Save", url=discord.url), "Send a test")
        gm.press("/accounts/email/", "Save", email="gm@example.org", password=DEMO_PASSWORD, wants_email="on")
        proposal = player.open("/notices/").soup.select_one("a[href^='/proposals/']")["href"]
        player.press(proposal, "Comment", text="Any news?")
        eventually(lambda: "connect to Discord" in server.output and "mail server:" in server.output)
        # A worker that is stopped halfway would keep its claim for minutes.
        eventually(lambda: not claims(server))
        assert TOKEN not in server.output

    settings["LEVELBOOK_PUBLIC_URL"] = "https://games.example.org/"
    with discord, mail, Server(tmp_path, settings=settings):
        eventually(lambda: discord.posts and mail.emails)

    [message], [email] = discord.posts, mail.emails
    assert message["content"].endswith("<https://games.example.org/campaigns/1/>")
    assert "Mina commented on" in email["Subject"]
    assert f"https://games.example.org{proposal}" in email.get_content()
