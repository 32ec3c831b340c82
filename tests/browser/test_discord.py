"""A GM connects a channel, and watches a test fail and then arrive."""

import pytest

from tests.browser.person import LAPTOP, PHONE, Site
from tests.receivers import FORUM_ERROR, Discord
from tests.server import Server, with_demo


@pytest.mark.slow
def test_a_gm_connects_a_channel(browser, tmp_path):
    discord = Discord()
    settings = {"LEVELBOOK_WEBHOOK_HOSTS": discord.host, "LEVELBOOK_EMAIL_URL": "dummymail://"}
    with discord, Server(with_demo(tmp_path), "--demo", settings=settings) as server:
        site = Site(browser, server)
        gm = site.sign_in("gm", PHONE, at="/campaigns/1/settings/")
        gm.tap("Discord")
        gm.check()
        gm.fill("Webhook URL", discord.url)
        discord.will_answer(400, body=FORUM_ERROR)
        gm.tap("Save the webhook", "Send a test")
        gm.sees("Failing", "Discord refused a message", "forum channels")
        gm.check()

        gm.page.set_viewport_size(LAPTOP)
        gm.page.emulate_media(color_scheme="dark")
        discord.will_answer(429, {"Retry-After": "10"})
        gm.tap("Send a test")
        gm.sees("Paused", "Discord asked for a pause")
        gm.check()
        gm.sees("Working", "Last delivered")
        gm.check()

        gm.page.set_viewport_size(PHONE)
        gm.open("/accounts/email/")
        gm.sees("Email me my notices")
        gm.check()
        site.close()

    assert discord.posts[0]["content"].endswith(f"<{server.url}/campaigns/1/>")
