"""Holds open pages' requests for events in the event loop, where each costs no thread and no query.

Django's view authenticates the reader and hands over a Listener. One watcher then queries the database for
all of them. A response ends after its first event, so that a buffering proxy can't delay it. A page that has
seen a response arrive in pieces asks for a stream instead, which stays open after a roll and so saves a
request.
"""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from threading import Lock
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from django import db

from campaigns.pages.live_events import CHANGED, HOLD_OPEN, Listener, next_events
from campaigns.server.request_bodies import Receive, Send

WATCH_SECONDS = 0.15
# live.js gives a connection up after 30 s of silence.
SILENT_SECONDS = 25
# After this long a page connects again, which checks its sign-in. It varies, so that they don't all at once.
STREAM_SECONDS = (30, 95)
# Over HTTP/1.1 a browser has six connections to a site, for all of its windows.
MAX_HELD_A_BROWSER = 3
MAX_HELD_A_PERSON = 20
ALIVE = "event: alive\ndata:\n\n"
RENEW = "event: renew\ndata:\n\n"
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
]

Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

logger = logging.getLogger(__name__)


class Poll(NamedTuple):
    session_key: str
    events: asyncio.Queue[str]


class LongPolls:
    def __init__(self) -> None:
        self.polls: dict[Listener, Poll] = {}
        self.admitting = Lock()
        self.thread = ThreadPoolExecutor(max_workers=1)
        self.watcher: asyncio.Task[None] | None = None

    async def serve(self, django: Application, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """Call Django. If its view hands over a listener, send that listener's events as the response."""
        held: list[Listener] = []

        def hold_open(listener: Listener, session_key: str) -> bool:
            # Views call this from their threads, and a browser's windows often ask at the same moment.
            with self.admitting:
                if self._has_room(listener.user_id, session_key):
                    self.polls[listener] = Poll(session_key, asyncio.Queue())
                    held.append(listener)
            return bool(held)

        async def send_unless_held(message: Mapping[str, Any]) -> None:
            if not held:
                await send(message)

        try:
            await django(scope | {HOLD_OPEN: hold_open}, receive, send_unless_held)
            if held:
                is_stream = "stream" in parse_qs(scope["query_string"].decode("latin-1"))
                await self._answer(self.polls[held[0]], receive, send, is_stream=is_stream)
        finally:
            if held:
                del self.polls[held[0]]

    def _has_room(self, user_id: int, session_key: str) -> bool:
        keys = [poll.session_key for each, poll in self.polls.copy().items() if each.user_id == user_id]
        return len(keys) < MAX_HELD_A_PERSON and keys.count(session_key) < MAX_HELD_A_BROWSER

    async def _answer(self, poll: Poll, receive: Receive, send: Send, *, is_stream: bool) -> None:
        if self.watcher is None or self.watcher.done():
            self.watcher = asyncio.create_task(self._watch())
        tasks = [
            asyncio.create_task(_send_events(poll.events, send, is_stream=is_stream)),
            asyncio.create_task(_wait_for_close(receive)),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch(self) -> None:
        """Pass each listener its events, for as long as any is listening."""
        while self.polls:
            events = await asyncio.get_running_loop().run_in_executor(
                self.thread, _read_events, list(self.polls)
            )
            for listener in events:
                if poll := self.polls.get(listener):
                    poll.events.put_nowait(events[listener])
            await asyncio.sleep(WATCH_SECONDS)


def _read_events(listeners: Collection[Listener]) -> dict[Listener, str]:
    # Django does this before each request, so that a broken connection is replaced.
    db.close_old_connections()
    try:
        return next_events(listeners)
    except db.Error:
        # The database is down. The pages stay as they are, and catch up when it is back.
        return {}
    except Exception:
        logger.exception("Couldn't read the events for open pages.")
        return dict.fromkeys(listeners, CHANGED)


async def _send_events(queue: asyncio.Queue[str], send: Send, *, is_stream: bool) -> None:
    async def write(text: str, *, is_last: bool = False) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": not is_last})

    await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": HEADERS})
    ends_at = time.monotonic() + (random.uniform(*STREAM_SECONDS) if is_stream else 0)
    await write(": open\n\n" + ALIVE)
    while True:
        events = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(SILENT_SECONDS):
                events = await queue.get()
        if events == CHANGED or time.monotonic() >= ends_at:
            await write(events if events == CHANGED else events + RENEW, is_last=True)
            return
        await write(events + ALIVE)


async def _wait_for_close(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
