"""What the log says when a request with a secret in it fails."""

import logging
from io import StringIO

import pytest

from campaigns.api.tokens import create_token
from tests.site.pages import Visitor
from tests.site.table import PASSWORD
from tests.site.test_access import URLS, fill_table


@pytest.fixture
def log(monkeypatch):
    """Capture what the site's own log handler writes."""
    stream = StringIO()
    monkeypatch.setattr(logging.getLogger("django").handlers[0], "stream", stream)
    return stream


def failing(get_response):
    def middleware(request):
        raise RuntimeError(f"Trouble at {request.build_absolute_uri()}")

    return middleware


@pytest.mark.parametrize("route", [route for route in URLS if "token>" in route or "<key>" in route])
def test_a_links_token_is_hidden(lantern, settings, log, route):
    url = fill_table(lantern)[route]
    token = max(url.split("/"), key=len)
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.failing"]
    client = Visitor().client
    client.raise_request_exception = False

    assert client.post(url, {"password1": PASSWORD}).status_code == 500

    assert f"Internal Server Error: {url.replace(token, '[hidden]')}" in log.getvalue()
    assert "RuntimeError: Trouble at" in log.getvalue()
    assert token not in log.getvalue()
    assert PASSWORD not in log.getvalue()


def test_api_tokens_and_webhooks_are_hidden(table, log):
    secret = create_token(user=table.gm.user, name="Bot", can_write=False)

    logging.getLogger("campaigns.notices").warning("%s https://example.org/api/webhooks/12/sEcret", secret)

    assert log.getvalue() == "levelbook_[hidden] https://example.org/api/webhooks/12/[hidden]\n"
