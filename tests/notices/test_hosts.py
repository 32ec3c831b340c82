"""The check of a webhook's URL. Nothing here connects anywhere."""

import pytest

from campaigns.notices.hosts import check_webhook_url, url_to_post_to
from rules.engine.refusals import Refusal

PATH = "/api/webhooks/1234/a-B_c"
OTHERS = ["chat.example.org", " Relay.example.org:8080"]


@pytest.mark.parametrize(
    "url",
    [
        f"https://discord.com{PATH}",
        f"HTTPS://Discord.com:443{PATH}/",
        f"https://canary.discord.com{PATH}?thread_id=56",
        "https://discordapp.com/api/v10/webhooks/1234/abc",
        "https://chat.example.org/hooks/abc",
        "http://chat.example.org:3000/hooks/abc",
        "http://relay.example.org:8080/",
    ],
)
def test_allowed(url):
    assert check_webhook_url(url, OTHERS) is None


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (f"http://discord.com{PATH}", "begin with https"),
        (f"https://discord.com:8443{PATH}", "begin with https"),
        (f"https://discord.com.example.org{PATH}", "not to discord.com.example.org"),
        (f"https://notdiscord.example{PATH}", "not to notdiscord.example"),
        (f"https://sub.chat.example.org{PATH}", "not to sub.chat"),
        (f"http://relay.example.org:8081{PATH}", "not to relay.example.org:8081"),
        (f"http://localhost{PATH}", "LEVELBOOK_WEBHOOK_HOSTS"),
        (f"https://discord.com@example.org{PATH}", "isn't a webhook"),
        (f"https://example.org\\@discord.com{PATH}", "isn't a webhook"),
        (f"https://example.org#@discord.com{PATH}", "isn't a webhook"),
        (f"https://di\u017fcord.com{PATH}", "isn't a webhook"),
        (f"https://discord.com{PATH}\n", "isn't a webhook"),
        (f"https://discord.com{PATH}/../../users", "isn't a webhook"),
        ("https://discord.com/channels/12/34", "isn't a webhook"),
        ("https://chat.example.org:99999/", "isn't a webhook"),
        ("ftp://chat.example.org/", "isn't a webhook"),
        ("", "isn't a webhook"),
    ],
)
def test_refused(url, cause):
    with pytest.raises(Refusal, match=cause):
        check_webhook_url(url, OTHERS)


@pytest.mark.parametrize(
    ("saved", "posted"),
    [
        (f"https://discord.com{PATH}", "https://discord.com/api/v10/webhooks/1234/a-B_c?wait=true"),
        (
            "https://Canary.Discord.com/api/v6/webhooks/1/a?thread_id=56",
            "https://Canary.Discord.com/api/v10/webhooks/1/a?thread_id=56&wait=true",
        ),
        (f"https://chat.example.org{PATH}", f"https://chat.example.org{PATH}?wait=true"),
    ],
)
def test_discord_is_always_asked_in_v10_and_other_hosts_as_they_were_saved(saved, posted):
    assert url_to_post_to(saved) == posted
