"""The ASGI application of `serve`. The event loop does all the waiting for clients, and threads run Django.

Django runs as WSGI, in threads that keep their database connections. Its own ASGI handler gives each request
a new thread and a new connection, which makes a small request several times dearer.
"""

from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
from django.urls import Resolver404, resolve, reverse

from campaigns.common.request_checks import max_body_bytes
from campaigns.common.thread_pools import Pool, pool_for
from campaigns.server.long_polls import LongPolls
from campaigns.server.request_bodies import Receive, Send, UnreadableBody, read_body, replay_body

THREADS = {Pool.READS: 4, Pool.WRITES: 4, Pool.UPLOADS: 3, Pool.DOWNLOADS: 3}
# A longer body waits in a temporary file.
MAX_BODY_IN_MEMORY = 1_000_000


class Application:
    def __init__(self, wsgi_application: Any) -> None:
        # The queue has no bound, so that a thread never waits for a client that has stopped reading.
        self.pools: dict[Pool, Any] = {
            pool: WSGIMiddleware(wsgi_application, workers=threads, send_queue_size=0)
            for pool, threads in THREADS.items()
        }
        self.long_polls, self.events_path = LongPolls(), reverse("events")

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["path"] == self.events_path:
            await self.long_polls.serve(self._call_django, scope, receive, send)
        else:
            await self._call_django(scope, receive, send)

    async def _call_django(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        view = _find_view(scope["path"])
        with SpooledTemporaryFile(MAX_BODY_IN_MEMORY) as body:
            try:
                length = await read_body(dict(scope["headers"]), receive, body, max_body_bytes(view))
            except UnreadableBody as error:
                await error.send_response(send)
                return
            scope = scope | {"headers": _wsgi_headers(scope["headers"], length)}
            await self.pools[pool_for(view, scope["method"])](scope, replay_body(body), send)


def _find_view(path: str) -> object | None:
    with suppress(Resolver404):
        return resolve(path).func
    return None


def _wsgi_headers(headers: list[tuple[bytes, bytes]], length: int) -> list[tuple[bytes, bytes]]:
    """Return the headers with the body's length, without which Django takes a chunked body for empty.

    A name with an underscore is dropped, since in WSGI X_Forwarded_For would pass for X-Forwarded-For.
    """
    kept = [(name, value) for name, value in headers if b"_" not in name and name != b"content-length"]
    return [*kept, (b"content-length", b"%d" % length)]
