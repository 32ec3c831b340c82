"""Notices by email, through a real mail server."""

import pytest

from campaigns.campaign.models import Campaign, Role
from campaigns.characters.models import Character
from campaigns.notices.models import Message
from campaigns.players.models import User
from tests.notices.outbox import SITE, ask_for_email, deliver
from tests.site.table import PASSWORD, Person
from tests.steps import talent_advancement


def test_only_those_who_asked_get_email(table, mail):
    ask_for_email(table.gm)
    table.player.open("/accounts/email/").press("Save", email="pat@example.org", password=PASSWORD)
    proposal = table.player.propose(*talent_advancement())
    table.gm.approve(proposal)

    deliver()

    [email] = mail.emails
    assert mail.recipients == ["gail@example.org"]
    assert email["Subject"] == "[The Cinder Run] pat sent Vesna's proposal."
    assert email.get_content().splitlines()[:5] == [
        "pat sent Vesna's proposal.",
        "",
        "“She owes me.”",
        "",
        SITE + proposal.get_absolute_url(),
    ]
    assert f"{SITE}/accounts/email/" in email.get_content()


def test_without_a_mail_server_nothing_is_offered_or_queued_and_the_choice_is_kept(table):
    User.objects.update(wants_email=True)
    page = table.gm.open("/accounts/email/")
    page.press("Save", email="gail@example.org", password=PASSWORD)
    table.player.propose(*talent_advancement())

    assert User.objects.get(username="gail").email == "gail@example.org"
    assert "Email me" not in page
    assert "no mail server" in page
    assert not Message.objects.exists()
    assert User.objects.get(username="gail").wants_email


def test_notices_need_an_address(table, mail):
    assert "Give an address" in table.gm.open("/accounts/email/").press("Save", wants_email="on")


def test_turning_them_off_stops_those_that_wait(table, mail):
    ask_for_email(table.gm)
    table.player.propose(*talent_advancement())
    table.gm.post("/accounts/email/", {"email": "gail@example.org"})

    deliver()

    assert mail.emails == []
    assert not Message.objects.exists()


def test_users_text_adds_no_header(table, mail):
    ask_for_email(table.gm)
    Campaign.objects.update(name="=?utf-8?q?a=0Ab?=")
    Character.objects.update(name="V\r\nBcc: x@example.org")
    table.player.propose(*talent_advancement())

    deliver()

    [email] = mail.emails
    assert mail.recipients == ["gail@example.org"]
    assert email["Subject"] == "[= ?utf-8?q?a=0Ab?=] pat sent V Bcc: x@example.org's proposal."
    assert "Bcc" not in email


def test_an_address_that_is_deferred_or_refused_holds_up_no_other(table, mail, wait, caplog):
    for person in (table.gm, table.seat("gone", Role.GM), table.seat("third", Role.GM)):
        ask_for_email(person)
    mail.refusals = {"gail@example.org": "451 Later", "gone@example.org": "550 Unknown"}
    table.player.propose(*talent_advancement())
    wait(seconds=0)
    deliver()
    assert mail.recipients == ["third@example.org"]

    mail.refusals = {}
    wait(seconds=5)
    deliver()
    assert mail.recipients == ["third@example.org", "gail@example.org"]
    assert "refused gone's address (550). It said: “Unknown”" in caplog.text


@pytest.mark.parametrize(
    ("at", "reply"),
    [
        ("levelbook@localhost", "553 5.1.8 Domain of <b>sender</b> does not exist"),
        ("gail@example.org", "504 5.5.2 <levelbook@localhost>: Sender address rejected"),
        ("gail@example.org", "550 5.1.1 Sender address rejected: User unknown"),
        ("gail@example.org", "550 Sender verify failed"),
        ("gail@example.org", "554 5.7.1 <gail@example.org>: Relay access denied"),
        ("DATA", "554 Message rejected: Email address is not verified"),
    ],
)
@pytest.mark.postgres
def test_a_refusal_of_the_site_keeps_the_email_and_tells_the_owner_why(table, mail, wait, caplog, at, reply):
    owner, said = Person("ada", is_staff=True, is_superuser=True), reply[4:]
    ask_for_email(table.gm)
    mail.refusals = {at: reply}
    table.player.propose(*talent_advancement())
    wait(seconds=0)
    deliver()

    assert (said in caplog.text, "gail's address" in caplog.text) == (True, False)
    assert said in owner.open("/")
    assert said in owner.open("/").follow("See what waits")
    assert said not in table.gm.open("/")

    mail.refusals = {}
    wait(seconds=5)
    deliver()
    assert mail.recipients == ["gail@example.org"]
    assert said not in owner.open("/")
