"""Making, using and revoking a personal token."""

from unittest.mock import patch

import pytest
from django.core.management import call_command

from campaigns.api.models import Token
from campaigns.players.links import reset_path
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from tests.api.script import Script
from tests.site.pages import Visitor
from tests.site.table import PASSWORD, Person
from tests.steps import spend

pytestmark = pytest.mark.postgres

NEW_PASSWORD = dict.fromkeys(["password1", "password2"], "a brand new pass phrase")


def make_token(person, name="Bot", **typed):
    return person.open("/accounts/").follow("API tokens").press("Make the token", name=name, **typed)


def secret_on(page):
    return page.soup.select_one("#secret")["value"]


def test_a_secret_is_shown_once_and_never_stored(table):
    page = make_token(table.player)
    secret = secret_on(page)

    assert "no-store" in page.response["Cache-Control"]
    assert secret not in str(table.player.open("/accounts/tokens/").soup)
    assert secret.removeprefix("levelbook_") not in str(list(Token.objects.values()))
    assert Script(secret).get("/campaigns").status == 200


def test_a_token_is_read_only_unless_it_may_make_changes(table):
    reader = Script(secret_on(make_token(table.player)))
    writer = Script(secret_on(make_token(table.player, "Writer", can_write="on")))

    assert reader.submit(table.player.character, spend()).error == (403, "read_only_token")
    assert writer.submit(table.player.character, spend())["result"] == "recorded"


def test_the_list_says_whether_a_token_was_used(table):
    page = make_token(table.player, "<b>Bot</b>")
    assert "<b>Bot</b> read-only" in page
    assert "never used" in page

    Script(secret_on(page)).get("/campaigns")

    assert "last used" in table.player.open("/accounts/tokens/")
    assert "Bot" not in table.other.open("/accounts/tokens/")


def test_reloading_the_page_makes_no_second_token(table):
    make_token(table.player)

    assert "You already have a token called Bot." in make_token(table.player)
    assert Token.objects.count() == 1


def test_a_revoked_token_stops(table):
    page = make_token(table.player)

    assert "The token Bot no longer works." in page.press("Revoke")
    assert Script(secret_on(page)).get("/campaigns").error == (401, "unauthorized")


def test_a_deactivated_accounts_token_stops(table, player):
    User.objects.filter(pk=table.player.user.pk).update(is_active=False)

    assert player.get("/campaigns").error == (401, "unauthorized")


@pytest.mark.parametrize("secret", [None, " ", "levelbook_wrong", "é\0"])
def test_a_wrong_token_is_told_how_to_sign_in(db, secret):
    answer = Script(secret).get("/campaigns")

    assert answer.error == (401, "unauthorized")
    assert answer.response["WWW-Authenticate"] == "Bearer"


def test_a_token_opens_no_page(player):
    assert player.client.get("/accounts/tokens/", headers=player.headers).status_code == 302


def change_on_the_account_page(person):
    form = person.open("/accounts/").follow("Change password")
    assert "This revokes your API tokens" in form
    form.press("Change password", NEW_PASSWORD, oldpassword=PASSWORD)


def reset_by_link(person):
    person.user.refresh_from_db()
    Visitor().open(reset_path(person.user)).press("Change password", NEW_PASSWORD)


def change_on_the_admin_site(person, **more):
    owner = Person("ada", is_staff=True, is_superuser=True)
    owner.post(f"/admin/players/user/{person.user.pk}/password/", NEW_PASSWORD | more)


def switch_off_on_the_admin_site(person):
    change_on_the_admin_site(person, usable_password="false", **{"unset-password": "1"})


def change_by_command(person):
    with patch("getpass.getpass", return_value=NEW_PASSWORD["password1"]):
        call_command("changepassword", person.user.username)


@pytest.mark.parametrize(
    "change",
    [
        change_on_the_account_page,
        reset_by_link,
        change_on_the_admin_site,
        switch_off_on_the_admin_site,
        change_by_command,
    ],
)
def test_a_token_ends_with_the_password(table, player, gm, change):
    change(table.player)

    assert player.get("/campaigns").error == (401, "unauthorized")
    assert gm.get("/campaigns").status == 200


def test_a_request_that_began_before_the_password_changed_makes_no_token(table):
    change_by_command(table.player)

    with pytest.raises(Refusal, match="password has just changed"):
        Script.of(table.player)


def test_a_token_outlasts_a_stronger_hash_of_the_same_password(table, player, settings):
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]

    Visitor().open("/").press("Sign in", login="pat", password=PASSWORD)

    assert User.objects.get(username="pat").password.startswith("scrypt")
    assert player.get("/campaigns").status == 200
