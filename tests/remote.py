"""Someone who uses a real server over HTTP, with no browser."""

import json
import re
from dataclasses import dataclass
from email.message import Message
from functools import cached_property
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4

from bs4 import BeautifulSoup
from urllib3 import encode_multipart_formdata

from tests.server import DEMO_PASSWORD
from tests.site.pages import Ticking, button_request, text_of


@dataclass
class Response(Ticking):
    status: int
    url: str
    headers: Message
    body: bytes

    @cached_property
    def soup(self):
        return BeautifulSoup(self.body, "html.parser")

    @property
    def json(self):
        return json.loads(self.body)

    def __contains__(self, text):
        return text in text_of(self.soup)


def next_event(stream):
    """Wait for a stream's next event, and return its name and the text of its data. At its end, None."""
    name = None
    for line in map(bytes.decode, stream):
        if line.startswith("event: "):
            name = line.split()[1]
        elif line.startswith("data:") and name != "alive":
            return name, text_of(BeautifulSoup(line.removeprefix("data:"), "html.parser"))
    return None


class Remote:
    def __init__(self, server, name=None):
        """Sign in as the demo's account `name`, if one is given."""
        self.site = server.url
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        if name:
            assert "/login/" not in self.sign_in(name, DEMO_PASSWORD).url

    @property
    def headers(self):
        """The headers that sign in a request that is sent by other means."""
        cookies = {each.name: each.value for each in self.cookies}
        return {"Cookie": "; ".join(map("=".join, cookies.items())), "X-CSRFToken": cookies["csrftoken"]}

    def open(self, path, data=None, headers=None):
        try:
            response = self.opener.open(Request(urljoin(self.site, path), data, headers or {}), timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return Response(response.status, response.url, response.headers, response.read())

    def press(self, page, label, headers=None, /, **typed):
        """Press the first button whose name starts with `label`, on a page or at a path."""
        url, data = self._request_for(page, label, typed)
        return self.open(url, urlencode(data, doseq=True).encode(), headers)

    def upload(self, page, label, **files):
        """Press a button, with the bytes of a file chosen in each named field."""
        url, data = self._request_for(page, label, {})
        fields = [(name, value) for name, values in data.items() if name not in files for value in values]
        body, content_type = encode_multipart_formdata(
            fields + [(name, (name, files[name])) for name in files]
        )
        return self.open(url, body, {"Content-Type": content_type})

    def _request_for(self, page, label, typed):
        page = self.open(page) if isinstance(page, str) else page
        button = next(each for each in page.soup.select("main button") if text_of(each).startswith(label))
        return button_request(button, page.url, typed)

    def listen(self, path, **more):
        """Open a page, and return the stream of events that its script would open."""
        soup = self.open(path).soup
        script, log = soup.select_one("[data-seen-changes]"), soup.select_one("[data-rolls]")
        query = {"seen": script["data-seen-changes"], "campaign": script["data-campaign"]}
        query |= {"played": script["data-played"], "character": script["data-character"]}
        query |= ({"after": log["data-after"]} if log else {}) | more
        return self.opener.open(urljoin(self.site, f"{script['data-url']}?{urlencode(query)}"), timeout=30)

    def make_token(self):
        page = self.press("/accounts/tokens/", "Make", name=str(uuid4()))
        return re.search("levelbook_[0-9a-f]{64}", page.body.decode())[0]

    def sign_in(self, name, password, headers=None):
        return self.press("/accounts/login/", "Sign in", headers, login=name, password=password)

    def call(self, token, path, body=None, key=None):
        """Call the API: a POST if there is a body, and otherwise a GET."""
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key or str(uuid4())}
        data = None if body is None else json.dumps(body).encode()
        return self.open(f"/api{path}", data, headers | {"Content-Type": "application/json"})
