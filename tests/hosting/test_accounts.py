"""Signing up, email addresses and the owner, on a real server."""

import re
from urllib.parse import urlencode

import pytest

from tests.receivers import MailServer, eventually
from tests.remote import Remote
from tests.server import DEMO_PASSWORD, Server, with_tables
from tests.site.pages import Page

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def mail():
    with MailServer() as mail:
        yield mail


@pytest.fixture(scope="module")
def server(tmp_path_factory, mail):
    settings = {"LEVELBOOK_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}", "LEVELBOOK_OPEN_SIGNUP": "True"}
    with Server(with_tables(tmp_path_factory.mktemp("accounts")), settings=settings) as server:
        yield server


def sign_up(server, name, path="/accounts/signup/", button="Sign up"):
    person = Remote(server)
    page = person.press(path, button, username=name, email=f"{name}@example.org", password1=DEMO_PASSWORD)
    assert path not in page.url
    return person


@pytest.fixture(scope="module")
def owner(server):
    return sign_up(server, "ada", re.search(r"/welcome/\S+", server.output)[0], "Create the owner")


def edit_account(owner, name, **changes):
    """Save an account on the admin site. A value of None unticks its box."""
    row = owner.open(f"/admin/players/user/?q={name}").soup.select_one("#result_list tbody a")
    form = owner.open(row["href"]).soup.select_one("#user_form")
    # A browser sends nothing for these lists of groups and permissions, since nothing in them is selected.
    for menu in form.select("select[multiple]"):
        menu.decompose()
    sent = {name: value for name, value in (Page.form_data(form) | changes).items() if value}
    return owner.open(row["href"], urlencode(sent, doseq=True).encode())


def ask_for_reset(server, email):
    Remote(server).press("/accounts/password/reset/", "Email me", email=email)


def test_eight_people_on_one_wifi_each_try_four_passwords(server):
    for number in range(8):
        for password in ("short", "password", "12345678"):
            page = Remote(server).press("/accounts/signup/", "Sign up", username="x", password1=password)
            assert "This password is too" in page
        assert f"Hello, guest{number}" in sign_up(server, f"guest{number}").open("/")


def test_an_address_that_the_owner_corrected_is_of_no_more_use(server, owner, mail):
    sign_up(server, "typo")
    ask_for_reset(server, "typo@example.org")
    eventually(lambda: mail.emails)
    old_link = re.search(r"http://\S+", mail.emails[0].get_content())[0]

    edit_account(owner, "typo", email="Right@example.org")
    ask_for_reset(server, "typo@example.org")
    ask_for_reset(server, "right@example.org")
    eventually(lambda: len(mail.emails) > 1)

    assert mail.recipients == ["typo@example.org", "right@example.org"]
    assert "This link doesn't work" in Remote(server).open(old_link)
    assert "Another account has this address" in edit_account(owner, "typo", email="ADA@example.org")


def test_changing_an_address_takes_the_password_and_an_address_that_is_free(server, owner):
    pat = sign_up(server, "pat")

    def save(email, password):
        return pat.press("/accounts/email/", "Save", email=email, password=password)

    assert "Type your password" in save("new@example.org", "")
    assert "Type your password" in save("", "")
    assert "That isn't your password" in save("ada@example.org", "wrong")
    assert "Another account has this address" in save("Ada@example.org", DEMO_PASSWORD)
    assert "pat@example.org Change email" in save("PAT@example.org", "")
    assert "new@example.org Change email" in save("new@example.org", DEMO_PASSWORD)


def test_the_only_owner_cannot_step_down_and_one_of_two_can(server, owner):
    for box in ("is_staff", "is_superuser", "is_active"):
        assert "ada is the only owner" in edit_account(owner, "ada", **{box: None})
    second = sign_up(server, "second")
    edit_account(owner, "second", is_staff="on", is_superuser="on")

    edit_account(second, "second", is_superuser=None)

    assert second.open("/admin/players/user/").status == 403


def test_the_admins_first_heading_leads_to_the_accounts(owner):
    first = owner.open("/admin/").soup.select_one("#content-main .module")

    assert first.caption.get_text().strip() == "Accounts"
    assert [link["href"] for link in first.select("th a")] == ["/admin/players/user/"]
