"""Answering a poll that finds nothing new, without the WSGI bridge and the middleware.

Nine requests in ten are such polls, and those two are a large part of what each costs.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from django import db
from django.urls import reverse

from campaigns.notices.live import is_current
from campaigns.site.request_bodies import Send


class UnchangedPolls:
    """Checks change tokens in a thread of its own. Whatever isn't a current token is left to the view."""

    def __init__(self) -> None:
        self.path = reverse("poll")
        self.thread = ThreadPoolExecutor(max_workers=1)

    async def matches(self, scope: Mapping[str, Any]) -> bool:
        if (scope["method"], scope["path"]) != ("GET", self.path):
            return False
        change_token = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("seen", "")
        return await asyncio.get_running_loop().run_in_executor(self.thread, _is_known_current, change_token)

    async def send_response(self, send: Send) -> None:
        headers = [(b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": HTTPStatus.NO_CONTENT.value, "headers": headers})
        await send({"type": "http.response.body", "body": b""})


def _is_known_current(change_token: str) -> bool:
    # Django does this before each request, so that a broken connection is replaced.
    db.close_old_connections()
    try:
        return is_current(change_token)
    except db.Error:
        return False
