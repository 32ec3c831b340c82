"""The demo's roles on the sign-in page, and a new campaign's first steps."""

import pytest

from campaigns.campaign.models import Role
from campaigns.demo.roles import DEMO_ENV_VAR
from campaigns.players.models import User
from tests.site.pages import Visitor, text_of
from tests.site.table import Table
from tests.steps import talent_advancement


@pytest.fixture
def visitor(db, monkeypatch):
    monkeypatch.setenv(DEMO_ENV_VAR, "1")
    for name in ("gm", "gail"):
        User.objects.create_user(name)
    return Visitor()


def test_a_role_is_one_tap_on_the_servers_own_machine(visitor):
    assert "Hello, gm" in visitor.open("/").press("Be the GM")


@pytest.mark.parametrize(
    "origin",
    [
        {"REMOTE_ADDR": "192.0.2.7"},
        {"HTTP_X_FORWARDED_FOR": "192.0.2.7"},
        {"HTTP_FORWARDED": "for=192.0.2.7"},
    ],
)
def test_from_anywhere_else_a_role_needs_the_password(visitor, origin):
    visitor.client.defaults.update(origin)

    assert "Sign in as gm, with the password" in visitor.open("/").press("Be the GM")
    assert "/login/" in visitor.open("/").url


def test_a_role_needs_the_password_with_a_public_url_or_a_staff_account(visitor, settings):
    settings.PUBLIC_URL = "http://games.example.org"
    assert "with the password" in visitor.open("/").press("Be the GM")

    settings.PUBLIC_URL = ""
    User.objects.update(is_staff=True)
    assert "with the password" in visitor.open("/").press("Be the GM")


def test_no_other_account_is_a_role_and_none_is_without_the_flag(visitor, monkeypatch):
    assert visitor.post("/demo/", {"role": "gail"}).status == 404

    monkeypatch.delenv(DEMO_ENV_VAR)
    assert "Try the demo" not in visitor.open("/")
    assert visitor.post("/demo/", {"role": "gm"}).status == 404


def next_actions(person):
    return [text_of(each) for each in person.open(person.table.campaign).soup.select("main .primary")]


def test_a_campaigns_page_always_has_one_next_action_for_its_gm(db):
    table = Table("ron-d6")
    assert next_actions(table.gm) == ["Invite more players"]
    assert next_actions(table.player) == ["Make a character"]

    character = table.player.bring()
    assert next_actions(table.gm) == ["Open the queue"]

    table.gm.approve(character.proposals.get())
    assert next_actions(table.gm) == ["Close out a game session"]
    assert "First steps" in table.gm.open(table.campaign)

    table.close_out(party__advancements="1")
    assert "First steps" not in table.gm.open(table.campaign)
    assert next_actions(table.gm) == ["Close out a game session"]

    table.player.propose(*talent_advancement())
    assert next_actions(table.gm) == ["Close out a game session"]
    assert "1 proposal needs your answer. Vesna is waiting. Open the queue" in table.gm.open(table.campaign)


def steps_done(table):
    tags = table.gm.open(table.campaign).soup.select("#first-steps .tag")
    return [text_of(tag.parent).removesuffix(" Done") for tag in tags]


def test_a_first_step_is_done_only_once_it_has_happened(db):
    table = Table("ron-d6")
    assert steps_done(table) == ["Invite your players"]
    table.gm.bring("A guest", for_guest=True)
    assert steps_done(table) == ["Invite your players"]
    character = table.player.bring()
    assert steps_done(table) == ["Invite your players"]
    table.gm.approve(character.proposals.get())
    assert steps_done(table) == ["Invite your players", "Welcome their characters"]

    table.campaign.seats.filter(role=Role.PLAYER).delete()
    assert steps_done(table) == []
