"""Password resets from a real server, through real mail servers."""

import re
import ssl
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from campaigns.server.environment import SettingError
from campaigns.server.mail_server import read_mail_server
from tests.receivers import MailServer, eventually
from tests.remote import Remote
from tests.server import DEMO_PASSWORD, Server, with_demo

pytestmark = pytest.mark.slow

USER, PASSWORD = "me@example.org", "12/a#b?c@d:e+f"
NEW_PASSWORD = "a brand new phrase"


@pytest.fixture
def tls(tmp_path):
    """Return a mail server's TLS context, and the setting with which a site trusts its certificate."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    return context, {"SSL_CERT_FILE": str(tmp_path / "authority.pem")}


def check_sign_in(server, session, envelope, mechanism, given):
    is_right = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
    return AuthResult(success=is_right, handled=False)


def ask_for_reset(server, email="gm@example.org"):
    Remote(server, "gm").press("/accounts/email/", "Save", email="gm@example.org", password=DEMO_PASSWORD)
    return Remote(server).press("/accounts/password/reset/", "Email me", email=email)


# aiosmtpd can't tell that a connection was encrypted from its start, and warns of its own deprecated parts.
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_reset_arrives_over_tls_with_a_sign_in(tmp_path, tls, scheme):
    context, trust = tls
    options = {
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtps": {"ssl_context": context, "auth_require_tls": False},
    }
    mail = MailServer(authenticator=check_sign_in, auth_required=True, **options[scheme])
    url = f"{scheme}://{USER}:{quote(PASSWORD, safe='@:+')}@127.0.0.1:{mail.port}"
    settings = trust | {"LEVELBOOK_EMAIL_URL": url}
    with mail, Server(with_demo(tmp_path), "--demo", settings=settings) as server:
        ask_for_reset(server)
        eventually(lambda: mail.emails or "Outbox" in server.output)

        [email] = mail.emails
        assert email["Subject"] == "[Levelbook] Choose a new password"
        link = re.search(rf"{server.url}/\S+", email.get_content())[0]
        Remote(server).press(link, "Change password", password1=NEW_PASSWORD, password2=NEW_PASSWORD)
        assert "Hello, Ruth" in Remote(server).sign_in("gm", NEW_PASSWORD)


@pytest.mark.parametrize(("is_trusted", "cause"), [(True, "(535"), (False, "certificate verify failed")])
def test_a_wrong_password_or_certificate_is_logged_without_the_password(tmp_path, tls, is_trusted, cause):
    context, trust = tls
    mail = MailServer(authenticator=check_sign_in, auth_required=True, tls_context=context)
    settings = {"LEVELBOOK_EMAIL_URL": f"smtp+tls://me:hunter2@127.0.0.1:{mail.port}"}
    with (
        mail,
        Server(with_demo(tmp_path), "--demo", settings=settings | (trust if is_trusted else {})) as server,
    ):
        assert "Check your email" in ask_for_reset(server)
        eventually(lambda: "Outbox" in server.output)

    assert cause in server.output
    assert "hunter2" not in server.output


def test_with_the_mail_server_down_every_address_gets_the_same_page_and_the_link_comes_later(tmp_path):
    mail = MailServer()
    with Server(
        with_demo(tmp_path), "--demo", settings={"LEVELBOOK_EMAIL_URL": f"smtp://127.0.0.1:{mail.port}"}
    ) as server:
        known, unknown = ask_for_reset(server), ask_for_reset(server, "nobody@example.org")
        assert (known.status, known.body) == (200, unknown.body)
        eventually(lambda: "Outbox" in server.output)

        with mail:
            eventually(lambda: mail.emails)

    assert mail.recipients == ["gm@example.org"]


@pytest.mark.parametrize(
    ("url", "speaks"),
    [
        ("smtps://mail.example.org:465", "EMAIL_USE_SSL"),
        ("smtps://mail.example.org", "EMAIL_USE_SSL"),
        ("smtp+ssl://mail.example.org:465/", "EMAIL_USE_SSL"),
        ("smtp+ssl://mail.example.org:2465", "EMAIL_USE_SSL"),
        ("smtp+tls://mail.example.org:587", "EMAIL_USE_TLS"),
    ],
)
def test_the_scheme_chooses_the_kind_of_tls(url, speaks):
    assert [name for name, value in read_mail_server(url).items() if value is True] == [speaks]


@pytest.mark.parametrize(
    ("url", "cure"),
    [
        ("smtp://me:hunter2@mail.example.org:465", "begin with smtps://"),
        ("smtp+tls://me:hunter2@mail.example.org:465/", "begin with smtps://"),
        ("smtps://me:hunter2@mail.example.org:587", "begin with smtp+tls://"),
        *((f"smtp+tls://me:12{sign}hunter2@mail.example.org:587", "Percent-encode") for sign in "/?#[]"),
    ],
)
def test_a_url_that_would_not_connect_as_it_is_meant_to_says_what_to_write(url, cure):
    with pytest.raises(SettingError, match=re.escape(cure)) as refusal:
        read_mail_server(url)

    assert "hunter2" not in str(refusal.value)


def test_a_password_may_be_percent_encoded():
    assert read_mail_server("smtp://me:a%2Fb%25@mail.example.org")["EMAIL_HOST_PASSWORD"] == "a/b%"
