import re

import pytest
from allauth.account.models import EmailAddress

from campaigns.deletion.accounts import delete_account
from campaigns.players.links import owner_path
from campaigns.players.models import User
from tests.deletion.traces import tables_with
from tests.notices.outbox import deliver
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


@pytest.mark.postgres
def test_resetting_a_password_by_email(settings, mailoutbox):
    settings.HAS_MAIL_SERVER = True
    Person("pat").open("/accounts/").follow("Change email").press(
        "Save", email="Pat@example.org", password=PASSWORD
    )

    Visitor().open("/").follow("Forgot").press("Email me a link", email="pat@example.org")
    deliver()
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
    response = client.post("/queue/", headers={"HX-Request": "true", "Referer": "http://testserver/queue/"})

    assert response["HX-Redirect"] == "/accounts/login/?next=/queue/"


def ask_for_reset(email):
    return Visitor().open("/accounts/password/reset/").press("Email me a link", email=email)


def test_a_reset_that_waits_holds_no_link_is_sent_once_and_goes_with_its_account(settings, mailoutbox):
    settings.HAS_MAIL_SERVER = True
    for name in ("pat", "olly"):
        Person(name, email=f"{name}@example.org")
        ask_for_reset(f"{name}@example.org")
        ask_for_reset(f"{name.upper()}@example.org")
    assert not tables_with("/reset/key/")

    delete_account(user=User.objects.get(username="olly"))
    deliver()

    assert [email.to for email in mailoutbox] == [["pat@example.org"]]


def test_an_address_that_an_earlier_release_left_behind_gets_no_reset(settings, mailoutbox):
    settings.HAS_MAIL_SERVER = True
    EmailAddress.objects.create(user=Person("pat", email="new@example.org").user, email="old@example.org")

    ask_for_reset("old@example.org")
    deliver()

    assert mailoutbox == []


def test_no_account_page_sends_mail_itself(settings, mailoutbox):
    settings.HAS_MAIL_SERVER = settings.OPEN_SIGNUP = True
    pat = Person("pat", email="pat@example.org")

    taken = Visitor().post(
        "/accounts/signup/", {"username": "eve", "email": pat.user.email, "password1": PASSWORD}
    )
    pat.post("/accounts/reauthenticate/code/")
    pat.post(
        "/accounts/password/change/",
        {"oldpassword": PASSWORD, "password1": "a b c d e", "password2": "a b c d e"},
    )

    assert "already registered" in taken
    assert mailoutbox == []


def test_guessing_the_password_on_the_email_page_is_limited():
    form = Person("pat").open("/accounts/email/")

    answers = [form.press("Save", email="new@example.org", password="wrong") for _ in range(11)]

    assert [each.status for each in answers] == [200] * 10 + [429]


def test_a_site_whose_owner_has_lost_staff_status_can_get_a_new_one():
    Person("ada", is_superuser=True)

    assert Visitor().open(owner_path()).status == 200
