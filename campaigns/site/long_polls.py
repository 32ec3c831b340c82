"""Holding open pages' requests for news in the event loop, where one costs no thread and no query of its own.

Django's view signs the reader in and hands over a Listener. One watcher then asks the database for them all.
An answer ends with its first news, or after a few seconds without any. So a proxy can't hold news back, and
a page that hears nothing knows that its connection has died.
"""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from threading import Lock
from typing import Any, NamedTuple

from django import db

from campaigns.pages.live_events import CHANGED, HOLD_OPEN, Listener, next_events
from campaigns.site.request_bodies import Receive, Send

WATCH_SECONDS = 0.15
# It varies, so that pages don't all ask again at once. live.js gives an answer up after 30 s.
HOLD_SECONDS = (20, 25)
# Over HTTP/1.1 a browser has six connections to a site, for all of its windows.
MAX_HELD_A_BROWSER = 3
MAX_HELD_A_PERSON = 20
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
        """Call Django. If its view hands over a listener, wait for news in place of its answer."""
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
                await self._answer(self.polls[held[0]], receive, send)
        finally:
            if held:
                del self.polls[held[0]]

    def _has_room(self, user_id: int, session_key: str) -> bool:
        keys = [poll.session_key for each, poll in self.polls.copy().items() if each.user_id == user_id]
        return len(keys) < MAX_HELD_A_PERSON and keys.count(session_key) < MAX_HELD_A_BROWSER

    async def _answer(self, poll: Poll, receive: Receive, send: Send) -> None:
        if self.watcher is None or self.watcher.done():
            self.watcher = asyncio.create_task(self._watch())
        tasks = [
            asyncio.create_task(_send_events(poll.events, send)),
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
        # The database is away. The pages stay as they are, and catch up when it is back.
        return {}
    except Exception:
        logger.exception("Couldn't read the events for open pages.")
        return dict.fromkeys(listeners, CHANGED)


async def _send_events(queue: asyncio.Queue[str], send: Send) -> None:
    await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": HEADERS})
    await send({"type": "http.response.body", "body": b": open\n\n", "more_body": True})
    events = ""
    with suppress(TimeoutError):
        async with asyncio.timeout(random.uniform(*HOLD_SECONDS)):
            events = await queue.get()
    await send(
        {"type": "http.response.body", "body": (events if events == CHANGED else events + RENEW).encode()}
    )


async def _wait_for_close(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
