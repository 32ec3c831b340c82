"""Holding open pages' event streams in the event loop, where one costs no thread and no query of its own.

Django's view signs the reader in and hands over a Listener. One watcher then asks the database for them all.
"""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django import db

from campaigns.pages.live_events import CHANGED, HOLD_OPEN, Listener, next_events
from campaigns.site.request_bodies import Receive, Send

WATCH_SECONDS = 0.15
# After this long a page connects again, which checks its sign-in. It varies, so that they don't all at once.
STREAM_SECONDS = (30, 120)
# A proxy often allows 60 s of silence.
HEARTBEAT_SECONDS = 25
MAX_STREAMS_A_PERSON = 20
RENEW = "event: renew\ndata:\n\n"
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    # nginx would otherwise hold the events back.
    (b"x-accel-buffering", b"no"),
]

Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

logger = logging.getLogger(__name__)


class EventStreams:
    def __init__(self) -> None:
        self.queues: dict[Listener, asyncio.Queue[str]] = {}
        self.thread = ThreadPoolExecutor(max_workers=1)
        self.watcher: asyncio.Task[None] | None = None

    async def serve(self, django: Application, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """Call Django. If its view hands over a listener, stream in place of its answer."""
        held: list[Listener] = []

        def hold_open(listener: Listener) -> bool:
            if sum(each.user_id == listener.user_id for each in self.queues.copy()) < MAX_STREAMS_A_PERSON:
                held.append(listener)
            return bool(held)

        async def send_unless_held(message: Mapping[str, Any]) -> None:
            if not held:
                await send(message)

        await django(scope | {HOLD_OPEN: hold_open}, receive, send_unless_held)
        if held:
            await self._stream(held[0], receive, send)

    async def _stream(self, listener: Listener, receive: Receive, send: Send) -> None:
        queue = self.queues[listener] = asyncio.Queue()
        if self.watcher is None or self.watcher.done():
            self.watcher = asyncio.create_task(self._watch())
        tasks = [
            asyncio.create_task(_send_events(queue, send)),
            asyncio.create_task(_wait_for_close(receive)),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self.queues[listener]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch(self) -> None:
        """Pass each listener its events, for as long as any is listening."""
        while self.queues:
            events = await asyncio.get_running_loop().run_in_executor(
                self.thread, _read_events, list(self.queues)
            )
            for listener in events.keys() & self.queues.keys():
                self.queues[listener].put_nowait(events[listener])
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
    async def write(text: str, *, is_last: bool = False) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": not is_last})

    await send({"type": "http.response.start", "status": HTTPStatus.OK.value, "headers": HEADERS})
    await write(": open\n\n")
    ends_at = time.monotonic() + random.uniform(*STREAM_SECONDS)
    while (left := ends_at - time.monotonic()) > 0:
        events = ": still open\n\n"
        with suppress(TimeoutError):
            async with asyncio.timeout(min(left, HEARTBEAT_SECONDS)):
                events = await queue.get()
        await write(events, is_last=events == CHANGED)
        if events == CHANGED:
            return
    await write(RENEW, is_last=True)


async def _wait_for_close(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
