"""What a campaign's channel gets, and the GM's page."""

from uuid import uuid4

import pytest

from campaigns.advancement.awards import award
from campaigns.advancement.undo import undo
from campaigns.characters.models import Character
from campaigns.notices.discord_text import escape_and_cut
from campaigns.notices.models import Message
from tests.notices.outbox import SITE, award_points, connect, deliver
from tests.receivers import FORUM_ERROR, TOKEN, Discord
from tests.site.table import Table
from tests.steps import step, talent_advancement


def page(table):
    return table.gm.open(table.url("discord"))


def test_a_gm_sends_a_test(table, discord):
    assert "1 message is waiting" in page(table).press("Send a test").press("Send a test")

    deliver()

    [post] = discord.posts
    assert post["content"].startswith("**The Cinder Run**: This is a test")
    assert post["allowed_mentions"] == {"parse": []}
    assert discord.paths == [f"/api/webhooks/1234/{TOKEN}?wait=true"]
    assert "Working" in page(table)


def test_a_url_that_is_refused_is_kept_in_the_form_and_changes_nothing(table, discord):
    other = Discord()

    refused = connect(table, other)

    assert f"not to {other.host}" in refused
    assert refused.value("url") == other.url
    assert table.campaign.webhook.url == discord.url


def test_a_proposal_is_news_only_once_it_is_approved(table, discord):
    table.gm.reject(table.player.propose(*talent_advancement("Spy")))
    proposal = table.player.propose(*talent_advancement())
    table.gm.open(proposal).press("Comment", text="Between us")
    assert not Message.objects.exists()

    table.gm.approve(proposal)
    deliver()

    [post] = discord.posts
    news, story, link = post["content"].splitlines()
    assert "Patron" in news
    assert story == "> “She owes me.”"
    assert link == f"<{SITE}{table.player.character.entries.last().get_absolute_url()}>"


def test_private_and_unaccepted_characters_are_not_news(table, discord):
    table.other.bring("Oru")
    Character.objects.filter(name="Vesna").update(is_private=True)
    award_points(table)

    assert not Message.objects.exists()


def test_a_reveal_is_news_and_a_quiet_step_is_not(db, settings):
    table, discord = Table("fallen-empire"), Discord()
    table.player.bring("Maren")
    table.gm.award(table.player.character, step("correct", sheet={"points": 1}))
    settings.WEBHOOK_HOSTS = [discord.host]
    connect(table, discord)

    table.player.submit(step("learn_path", name="Fire"), story="She always knew.")
    table.gm.award(table.player.character, step("start_roll"))
    with discord:
        deliver()

    [post] = discord.posts
    assert "Fire" in post["content"]
    assert "She always knew." in post["content"]


def test_an_award_to_the_party_is_one_message_that_names_nobody_private(table, discord):
    party = [table.player.character, table.accept(table.other, "Oru"), table.accept(table.gm, "Shade")]
    Character.objects.filter(name="Shade").update(is_private=True)
    deliver()
    steps = table.campaign.system.read_steps([step("award_points", points=2)])

    [entry, *_] = award(awards=dict.fromkeys(party, steps), gm=table.gm.user, idempotency_key=uuid4())
    deliver()

    assert discord.first_lines[0] == "**Oru**: Joined the campaign"
    assert discord.first_lines[2:] == [f"**Oru and Vesna**: {entry.summary['lines'][0]}"]


def test_game_sessions_undos_and_house_rules_are_news(table, discord):
    table.close_out(gm_notes="The duke did it")
    award_points(table)
    character = table.player.character
    undo(
        undos={character: [character.entry_count - 1]},
        author=table.gm.user,
        idempotency_key=uuid4(),
        reason="Oops",
    )
    table.gm.open(table.url("settings")).press("Save settings", {"house.attribute_pips": "2"})
    deliver()

    assert discord.first_lines[0] == "**Game session**: #1 The Blockade"
    assert discord.first_lines[-2] == "**Vesna**: Had this undone: “Earned 1 Character Point”"
    assert discord.first_lines[-1] == "**The house rules changed**: Attribute pips per advancement: 3 → 2"
    assert "duke" not in str(discord.posts)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone <@&12>", r"@°everyone \<°@°&12\>"),
        ("**a** _b_ ||c|| `d` ~~e~~ \\", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~ \\"),
        ("[map](https://example.org/x)", r"\[map\](https:°//example.°org/x)"),
        ("one\n# two\r\n- three :smile:", "one # two - three :°smile:"),
        ("Dodge: 2.5 (×3), Zoë.", "Dodge: 2.5 (×3), Zoë."),
    ],
)
def test_users_text_stays_text(typed, sent):
    assert escape_and_cut(typed, 100) == sent.replace("°", "\u200b")


def test_a_cut_splits_no_escape_or_character():
    assert escape_and_cut("****", 4) == r"\*…"
    assert escape_and_cut("🎲🎲🎲", 4) == "🎲…"


@pytest.mark.postgres
def test_the_longest_news_fits(table, discord):
    table.campaign.webhook.messages.create(
        subjects=["🎲" * 80] * 40, text="*" * 5000, story="@" * 4000, url="/" * 100
    )

    deliver()

    assert len(discord.posts) == 1


@pytest.mark.parametrize(
    "limit",
    [
        (429, {"Retry-After": "30"}),
        (429, {}, {"retry_after": 29.5}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "29.5"}),
    ],
)
def test_a_rate_limit_is_waited_out(table, discord, wait, limit):
    news = [award_points(table, 1), award_points(table, 2)]
    discord.will_answer(*limit)
    wait(seconds=0)
    deliver()

    wait(seconds=29)
    page(table).press("Send a test")
    deliver()
    assert len(discord.paths) == 1

    wait(seconds=1)
    deliver()
    assert discord.first_lines[:2] == news
    assert "failure" not in page(table)


@pytest.mark.parametrize("seconds", ["soon", "nan", "inf", "-1", "0"])
def test_an_invalid_rate_limit_is_a_short_pause(table, discord, wait, seconds):
    news = award_points(table)
    discord.will_answer(429, {"Retry-After": seconds})
    wait(seconds=0)
    deliver()
    assert discord.first_lines == []

    wait(seconds=5)
    deliver()
    assert discord.first_lines == [news]


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_left_alone_and_its_news_goes_to_the_next(table, discord, wait, status):
    news = [award_points(table, 1), award_points(table, 2)]
    discord.will_answer(status)
    deliver()
    award_points(table, 3)
    wait(hours=2)
    deliver()
    assert len(discord.paths) == 1
    assert f"doesn't know this webhook ({status})" in page(table)
    assert "Save a webhook's URL first" in table.gm.post(table.url("test_discord"))

    connect(table, discord)
    deliver()
    assert discord.first_lines == news


def test_a_message_that_discord_refuses_does_not_block_the_next(table, discord):
    award_points(table, 1)
    second = award_points(table, 2)
    discord.will_answer(400)

    deliver()

    assert discord.first_lines == [second]
    assert "Discord refused a message (400)" in page(table)


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (FORUM_ERROR, "must have a thread_name or thread_id”. Save the webhook again, with ?thread_id="),
        ({"message": f"<b>No\n\0{TOKEN}\ud800"}, "It said: “<b>No [hidden] ”."),
        ({"message": "x" * 300}, f"“{'x' * 199}…”"),
        ({"message": ["Not text"]}, "so it was dropped. Send a test"),
        (["Not an object"], "so it was dropped. Send a test"),
    ],
)
@pytest.mark.postgres
def test_discords_own_reason_is_shown_as_text(table, discord, body, shown):
    award_points(table)
    discord.will_answer(400, body=body)

    deliver()

    assert shown in page(table)


def test_a_pause_is_shown_and_ends_with_another_url(table, discord):
    news = award_points(table)
    discord.will_answer(429, {"Retry-After": "43"})
    deliver()
    assert "Paused" in connect(table, discord)
    assert "Discord asked for a pause" in page(table)

    discord.url += "-another"
    assert "Paused" not in connect(table, discord)
    deliver()

    assert discord.first_lines == [news]


def test_a_redirect_is_not_followed(table, discord):
    award_points(table)
    discord.will_answer(307, {"Location": f"{discord.url}-elsewhere"})

    deliver()

    assert len(discord.paths) == 1
    assert "redirect (307)" in page(table)


def test_the_host_is_checked_again_before_sending(table, discord, settings):
    award_points(table)
    settings.WEBHOOK_HOSTS = []

    deliver()

    assert discord.paths == []
    assert f"not to {discord.host}" in page(table)


def test_the_url_is_in_no_page_or_log(table, settings, caplog):
    down = Discord()
    settings.WEBHOOK_HOSTS = [down.host]
    connect(table, down).press("Send a test")

    deliver()

    assert "Couldn't connect" in page(table)
    assert "Couldn't connect" in caplog.text
    assert TOKEN[:12] not in caplog.text + page(table).response.text


def test_disconnecting_drops_what_waits(table, discord):
    award_points(table)

    assert "Connect a channel" in page(table).press("Disconnect")
    award_points(table)
    assert not Message.objects.exists()
