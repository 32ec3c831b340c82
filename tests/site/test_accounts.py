import re

import pytest

from campaigns.players.links import owner_path
from campaigns.players.models import User
from tests.site.pages import Visitor
from tests.site.table import PASSWORD, Person

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "a brand new phrase"


def sign_in(name, password):
    return Visitor().open("/").press("Sign in", login=name, password=password)


def test_the_owner_link_works_once():
    link = owner_path()
    owner, late = Visitor(), Visitor().open(link)

    owner.open(link).press("Create the owner", username="ada", password1=PASSWORD)

    assert "Site administration" in owner.open("/admin/")
    assert late.press("Create the owner", username="eve", password1=PASSWORD).status == 404
    assert [user.username for user in User.objects.all()] == ["ada"]


def test_a_made_up_owner_link_opens_nothing():
    assert Visitor().open("/welcome/guess/").status == 404


def test_sign_up_is_by_invitation_unless_a_setting_opens_it(settings):
    assert "by invitation" in Visitor().post("/accounts/signup/", {"username": "eve", "password1": PASSWORD})
    assert not User.objects.exists()

    settings.OPEN_SIGNUP = True
    home = Visitor().open("/").follow("Sign up").press("Sign up", username="eve", password1=PASSWORD)

    assert "Hello, eve" in home
    assert not User.objects.get().is_staff


def test_signing_in_and_out():
    Person("pat")

    assert "not correct" in sign_in("pat", "wrong")
    signed_out = sign_in("PAT", PASSWORD).follow("pat").press("Sign out")

    assert signed_out.url == "/accounts/login/"


def test_changing_a_password():
    form = Person("pat").open("/accounts/").follow("Change password")

    form.press("Change password", oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD)

    assert "Hello, pat" in sign_in("pat", NEW_PASSWORD)


def test_resetting_a_password_by_email(settings, mailoutbox):
    settings.HAS_MAIL_SERVER = True
    Person("pat").open("/accounts/").follow("Change email").press("Save", email="Pat@example.org")

    Visitor().open("/").follow("Forgot").press("Email me a link", email="pat@example.org")
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    Visitor().open(link).press("Change password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)

    assert "Hello, pat" in sign_in("pat", NEW_PASSWORD)


def test_with_no_mail_server_the_owner_hands_out_a_link_that_works_once():
    owner, pat = Person("ada", is_staff=True, is_superuser=True), Person("pat")
    assert "doesn't send email" in Visitor().open("/").follow("Forgot")

    links = owner.post(
        "/admin/players/user/", {"action": "make_reset_links", "_selected_action": pat.user.pk}
    )
    link = links.soup.code.get_text()
    Visitor().open(link).press("Change password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)

    assert "Hello, pat" in sign_in("pat", NEW_PASSWORD)
    assert "This link doesn't work" in Visitor().open(link)


def test_htmx_is_sent_to_the_sign_in_page_whole(client):
    response = client.post("/queue/", headers={"HX-Request": "true"})

    assert response["HX-Redirect"] == "/accounts/login/?next=/queue/"
