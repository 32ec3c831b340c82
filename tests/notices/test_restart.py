"""The outbox of a real `levelbook serve`."""

import re
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.receivers import TOKEN, Discord, MailServer, eventually
from tests.server import DEMO_PASSWORD, LEVELBOOK, Server, environment


class SignedIn:
    """One of the demo's people."""

    def __init__(self, server, name):
        self.site, self.browser = server.url, build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.post("/accounts/login/", login=name, password=DEMO_PASSWORD)

    def get(self, path):
        return self.browser.open(self.site + path).read().decode()

    def post(self, path, **data):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get("/accounts/"))[1]
        self.browser.open(self.site + path, urlencode(data | {"csrfmiddlewaretoken": token}).encode()).close()


def claims(server):
    with closing(sqlite3.connect(server.data / "levelbook.sqlite3")) as database:
        return database.execute("SELECT id FROM notices_message WHERE claimed_until IS NOT NULL").fetchall()


def test_what_was_queued_while_the_receivers_were_down_arrives_after_a_restart(tmp_path):
    discord, mail = Discord(), MailServer()
    settings = {
        "LEVELBOOK_WEBHOOK_HOSTS": discord.host,
        "LEVELBOOK_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
    }
    with Server(tmp_path, "--demo", settings=settings) as server:
        gm = SignedIn(server, "gm")
        gm.post("/campaigns/1/discord/", url=discord.url)
        gm.post("/campaigns/1/discord/test/")
        gm.post("/accounts/email/", email="gm@example.org", wants_email="on")
        player = SignedIn(server, "player1")
        proposal = re.search(r"/proposals/\d+/", player.get("/") + player.get("/notices/"))[0]
        player.post(f"{proposal}comment/", text="Any news?")
        eventually(lambda: "connect to Discord" in server.output and "mail server:" in server.output)
        # A worker that is stopped halfway would keep its claim for minutes.
        eventually(lambda: not claims(server))
        assert TOKEN not in server.output

    settings["LEVELBOOK_PUBLIC_URL"] = "https://games.example.org/"
    with discord, mail, Server(tmp_path, settings=settings):
        eventually(lambda: discord.posts and mail.emails)

    [message], [email] = discord.posts, mail.emails
    assert message["content"].endswith("<https://games.example.org/campaigns/1/>")
    assert "player1 commented on" in email["Subject"]
    assert f"https://games.example.org{proposal}" in email.get_content()


@pytest.mark.parametrize("url", ["games.example.org", "https://example.org/games"])
def test_a_public_url_that_would_break_links_is_named(tmp_path, url):
    settings = environment(tmp_path) | {"LEVELBOOK_PUBLIC_URL": url}

    done = subprocess.run([*LEVELBOOK, "serve"], env=settings, capture_output=True, text=True, timeout=60)

    assert done.returncode == 1
    assert "LEVELBOOK_PUBLIC_URL must be an address" in done.stderr
