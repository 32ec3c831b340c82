"""One setting, the public URL, puts the site behind an HTTPS proxy."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from tests.server import Server, levelbook, with_tables

pytestmark = pytest.mark.slow

SITE = "https://games.example.org"
SETTINGS = {"LEVELBOOK_PUBLIC_URL": SITE}
CSRF = "a" * 32


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(with_tables(tmp_path_factory.mktemp("proxy")), settings=SETTINGS) as server:
        yield server


def forward(server, path, form=None, source="127.0.0.1", **headers):
    """Send a request as an unconfigured proxy would: to loopback, with no forwarding headers."""
    headers = {"Cookie": f"csrftoken={CSRF}", "Origin": SITE} | headers
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    body = form and urlencode(form | {"csrfmiddlewaretoken": CSRF})
    connection = HTTPConnection("127.0.0.1", server.port, source_address=(source, 0))
    connection.request(
        "POST" if form else "GET", path, body, {key.replace("_", "-"): each for key, each in headers.items()}
    )
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_the_deployment_check_is_clean(tmp_path):
    with Server(with_tables(tmp_path)):
        said = levelbook(tmp_path, "check", "--deploy", "--fail-level", "DEBUG", settings=SETTINGS)

    assert "no issues (0 silenced)" in said


def test_cookies_are_secure_and_links_are_public(server):
    welcome = re.search(rf"{SITE}(/welcome/\S+)", server.output)[1]
    joined = forward(server, welcome, {"username": "gail", "password1": "correct horse battery"})
    [session] = [each for each in joined.headers.get_all("Set-Cookie") if each.startswith("sessionid")]
    cookie = f"csrftoken={CSRF}; {session.partition(';')[0]}"

    forward(server, "/campaigns/new/", {"name": "A", "game": "c22", "time_zone": "UTC"}, Cookie=cookie)
    invitation = forward(server, "/campaigns/1/invitations/", {"days": 1}, Cookie=cookie).headers["Location"]

    assert "; Secure" in session
    assert "max-age" in joined.headers["Strict-Transport-Security"]
    assert f"{SITE}/join/" in forward(server, invitation, Cookie=cookie).text


def test_only_the_public_host_and_origin_get_in(server):
    form = {"login": "nobody", "password": "wrong"}

    assert forward(server, "/accounts/login/", form, Host="games.example.org").status == 200
    assert forward(server, "/accounts/login/", form, Origin="https://elsewhere.example").status == 403
    assert forward(server, "/accounts/login/", Host="elsewhere.example").status == 400


def test_plain_http_is_sent_to_https(server):
    assert forward(server, "/queue/", X_Forwarded_Proto="http").headers["Location"] == f"{SITE}/queue/"


def attempts_before_the_limit(server, forwarded_for, **options):
    for attempt in range(70):
        if forward(server, "/join/wrong/", X_Forwarded_For=forwarded_for(attempt), **options).status == 429:
            return attempt
    return None


def test_limits_follow_the_address_that_the_proxy_saw(server):
    assert attempts_before_the_limit(server, lambda number: f"192.0.2.{number}, 198.51.100.1") == 60
    assert attempts_before_the_limit(server, lambda number: f"203.0.113.{number}") is None


def test_only_a_proxys_headers_are_trusted(tmp_path):
    with Server(with_tables(tmp_path), settings=SETTINGS | {"LEVELBOOK_PROXIES": "127.0.0.1"}) as server:
        assert attempts_before_the_limit(server, lambda number: f"192.0.2.{number}", source="127.0.0.2") == 60


def test_a_header_with_underscores_does_not_pass_for_the_proxys(server):
    def forged(number):
        connection = HTTPConnection("127.0.0.1", server.port)
        headers = {"X-Forwarded-For": "198.51.100.2", "X_Forwarded_For": f"192.0.2.{number}"}
        with closing(connection):
            connection.request("GET", "/join/wrong/", headers=headers)
            return connection.getresponse().status

    assert [forged(number) for number in range(61)] == [404] * 60 + [429]
