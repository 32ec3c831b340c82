"""The requests that have targets, sent straight to the WSGI application as a browser would send them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import caches
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse
from django.utils.crypto import get_random_string

from campaigns.approvals.drafts import replace_picks
from campaigns.characters.models import Character
from campaigns.players.models import User
from harness.sample_campaign import SampleCampaign
from rules.engine.model import Json
from rules.engine.step import AnyStep

MAX_QUERIES = 14


class Target(NamedTuple):
    """The longest that a page may take, in floors. A floor is the time of a trivial signed-in view."""

    warm: int
    cold: int | None = None


TARGETS = {
    "sheet": Target(14, cold=25),
    "campaign page": Target(14, cold=25),
    "history": Target(14, cold=25),
    "queue": Target(14, cold=25),
    "pick": Target(22),
}


def clear_caches() -> None:
    for alias in ("template_fragments", "large_values"):
        caches[alias].clear()


def headers_of(user: User) -> dict[str, str]:
    """Sign the user in, and return the headers that their browser would send."""
    client, token = Client(), get_random_string(32)
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {
        "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={token}",
        "X-CSRFToken": token,
        "Accept-Encoding": "gzip",
    }


class Browser:
    """A minimal WSGI client. Django's test client has overhead that would distort the timings."""

    def __init__(self, user: User) -> None:
        self.application = WSGIHandler()
        self.environ = {"wsgi.url_scheme": "http", "HTTP_HOST": "localhost", "REMOTE_ADDR": "127.0.0.1"} | {
            f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers_of(user).items()
        }

    def get(self, url: str, status: int = 200) -> HttpResponse:
        path, _, query = url.partition("?")
        return self._send(status, b"", REQUEST_METHOD="GET", PATH_INFO=path, QUERY_STRING=query)

    def redirect_from(self, url: str) -> str | None:
        """Return where a GET of this URL is redirected to, if it is."""
        path, _, query = url.partition("?")
        environ = {"REQUEST_METHOD": "GET", "PATH_INFO": path, "QUERY_STRING": query, "wsgi.input": BytesIO()}
        return self.application(self.environ | environ, lambda *_: None).get("Location")

    def post(self, path: str, **data: str) -> HttpResponse:
        """Post a form that is answered with a redirect."""
        return self._post(302, path, data)

    def post_with_htmx(self, path: str, target: str, **data: str) -> HttpResponse:
        htmx = {"HTTP_HX_REQUEST": "true", "HTTP_HX_TARGET": target}
        return self._post(200, path, data, **htmx)

    def _post(self, status: int, path: str, data: dict[str, str], **environ: str) -> HttpResponse:
        body = urlencode(data).encode()
        form = {"CONTENT_TYPE": "application/x-www-form-urlencoded", "CONTENT_LENGTH": str(len(body))}
        environ["HTTP_IDEMPOTENCY_KEY"] = get_random_string(32)
        return self._send(status, body, REQUEST_METHOD="POST", PATH_INFO=path, **form, **environ)

    def _send(self, status: int, body: bytes, **environ: str) -> HttpResponse:
        response = self.application(self.environ | environ | {"wsgi.input": BytesIO(body)}, lambda *_: None)
        assert response.status_code == status, (environ["PATH_INFO"], response.status_code)
        return response


@dataclass(frozen=True)
class Visit:
    page: str
    role: str
    send: Callable[[], HttpResponse]
    # The requests that precede this one in real use. By default, an earlier visit to the same page.
    setup: Callable[[], object] | None = None

    def prepare(self, *, cold: bool = False) -> None:
        """Warm the caches as real use would before this request, or with `cold` empty them."""
        if self.setup:
            # In real use, this request's own response is never cached already.
            clear_caches()
            self.setup()
        elif not cold:
            self.send()
        if cold:
            clear_caches()


def _open_form(browser: Browser, character: Character, author: User, steps: list[AnyStep]) -> None:
    replace_picks(character=character, author=author, steps=steps)
    browser.get(reverse("level_up", args=[character.pk]))


def pick_request(browser: Browser, character: Character, step: Json) -> Callable[[], HttpResponse]:
    """Return a function that taps a step's button in the level-up form."""
    url = reverse("level_up", args=[character.pk])
    return partial(browser.post_with_htmx, url, "level-up", pick=json.dumps(step))


def visits(sample: SampleCampaign) -> Iterator[Visit]:
    character, script = sample.party[0], sample.script
    *picked, pick = script.purchase[: script.picks]
    draft = sample.campaign.system.read_steps(picked)
    for role, user in (("GM", sample.gm), ("player", character.player)):
        browser = Browser(user)
        yield Visit("sheet", role, partial(browser.get, character.get_absolute_url()))
        yield Visit("campaign page", role, partial(browser.get, sample.campaign.get_absolute_url()))
        yield Visit("history", role, partial(browser.get, reverse("history", args=[character.pk])))
        yield Visit("queue", role, partial(browser.get, reverse("queue")))
        yield Visit(
            "pick",
            role,
            pick_request(browser, character, pick),
            partial(_open_form, browser, character, user, draft),
        )
