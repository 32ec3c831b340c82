"""Settings as people write them, given to the real command."""

import json
from urllib.parse import quote

import pytest

from harness.postgres import free_port
from tests.remote import Remote
from tests.server import Server, levelbook, with_tables

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LEVELBOOK_DATA", f"{__file__}/data"),
        ("LEVELBOOK_PUBLIC_URL", "games.example.org"),
        ("LEVELBOOK_PUBLIC_URL", "https://example.org/games"),
        ("LEVELBOOK_PROXIES", "the proxy"),
        ("LEVELBOOK_ALLOWED_HOSTS", "https://me:hunter2@games.example.org"),
        ("LEVELBOOK_WEBHOOK_HOSTS", "chat.example.org/hooks/hunter2"),
        ("LEVELBOOK_OPEN_SIGNUP", "ture"),
        ("LEVELBOOK_EMAIL_URL", "me:hunter2@mail.example.org"),
        ("LEVELBOOK_EMAIL_URL", "imap://me:hunter2@mail.example.org"),
        ("LEVELBOOK_EMAIL_URL", "smtp://me:hunter2"),
        ("LEVELBOOK_EMAIL_URL", "smtp://me:hunter2@"),
        ("LEVELBOOK_EMAIL_URL", "smtp://me:hunter2é@mail.example.org"),
        ("LEVELBOOK_EMAIL_FROM", "Levelbook"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/levelbook"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://localhost:1/hunter2@localhost/levelbook"),
    ],
    ids=range(16),
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, name, value):
    [line] = levelbook(tmp_path, "serve", settings={name: value}, status=1).splitlines()

    assert name in line
    assert "hunter2" not in line


def test_a_mail_server_on_another_machine_needs_a_sender(tmp_path):
    settings = {"LEVELBOOK_EMAIL_URL": "smtp+tls://me:hunter2@mail.example.org:587"}

    [line] = levelbook(tmp_path, "check", settings=settings, status=1).splitlines()

    assert line.startswith("LEVELBOOK_EMAIL_FROM is needed")
    levelbook(tmp_path, "check", settings=settings | {"LEVELBOOK_EMAIL_FROM": "games@example.org"})


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path):
    settings = {"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{free_port()}/levelbook"}

    said = levelbook(tmp_path, "serve", "--port", free_port(), settings=settings, status=1)

    assert said.startswith("The database can't be used: connection failed")
    assert "hunter2" not in said


def test_a_socket_in_the_database_url_is_decoded(tmp_path):
    folder = tmp_path / "Sockets"
    settings = {"DATABASE_URL": f"postgres://me@{quote(str(folder), safe='')}/levelbook"}

    assert f"{folder}/.s.PGSQL.5432" in levelbook(tmp_path, "migrate", settings=settings, status=1)


def test_a_secret_key_may_begin_with_a_dollar(tmp_path):
    code = "import json; from django.conf import settings; print(json.dumps(settings.SECRET_KEY))"

    said = levelbook(tmp_path, "shell", "-c", code, settings={"LEVELBOOK_SECRET_KEY": "$ecret"})

    assert json.loads(said.splitlines()[-1]) == "$ecret"


def test_a_list_may_have_spaces(tmp_path):
    settings = {"LEVELBOOK_ALLOWED_HOSTS": "a.example, B.example,"}
    with Server(with_tables(tmp_path), settings=settings) as server:
        statuses = [
            Remote(server).open("/healthz", None, {"Host": f"{each}.example"}).status for each in "abc"
        ]

    assert statuses == [200, 200, 400]
