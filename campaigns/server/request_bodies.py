"""Receives a request's whole body in the event loop, before a thread handles the request."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import IO, Any

from django.template.loader import render_to_string

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# A body is dropped when none of it has arrived for this long.
MAX_SILENCE_SECONDS = 30
CHUNK_BYTES = 64 * 1024


class UnreadableBody(Exception):
    """A body that didn't arrive whole. Django never sees the request, so half a form is never saved."""

    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status

    async def send_response(self, send: Send) -> None:
        page = render_to_string("400.html", {"cause": str(self)})
        headers = [(b"content-type", b"text/html; charset=utf-8"), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": self.status.value, "headers": headers})
        await send({"type": "http.response.body", "body": page.encode()})


async def read_body(headers: Mapping[bytes, bytes], receive: Receive, body: IO[bytes], max_bytes: int) -> int:
    """Write the body to `body`, and return its length. Stop as soon as that is known to pass `max_bytes`."""
    declared = int(headers.get(b"content-length", 0))
    if declared > max_bytes:
        return declared
    has_more = declared > 0 or b"transfer-encoding" in headers
    while has_more and body.tell() <= max_bytes:
        try:
            async with asyncio.timeout(MAX_SILENCE_SECONDS):
                message = await receive()
            body.write(message.get("body", b""))
            body.flush()
        except TimeoutError:
            cause = f"The connection was silent for {MAX_SILENCE_SECONDS} seconds."
            raise UnreadableBody(HTTPStatus.REQUEST_TIMEOUT, cause) from None
        except OSError:
            raise UnreadableBody(HTTPStatus.SERVICE_UNAVAILABLE, "The site's disk is full.") from None
        has_more = message.get("more_body", False)
        if message["type"] == "http.disconnect" or (not has_more and body.tell() < declared):
            raise UnreadableBody(HTTPStatus.BAD_REQUEST, "The connection broke.")
    return body.tell()


def replay_body(body: IO[bytes]) -> Receive:
    """Return a `receive` that gives the stored body from its start."""
    body.seek(0)

    async def receive() -> Mapping[str, Any]:
        chunk = body.read(CHUNK_BYTES)
        return {"type": "http.request", "body": chunk, "more_body": len(chunk) == CHUNK_BYTES}

    return receive
