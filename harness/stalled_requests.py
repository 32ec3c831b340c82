"""Clients that stop half-way through a request, as a phone does when it leaves the Wi-Fi."""

import socket
from collections.abc import Mapping

FORM = "application/x-www-form-urlencoded"
UPLOAD = "multipart/form-data; boundary=b"
START_OF_UPLOAD = b'--b\r\nContent-Disposition: form-data; name="portrait"; filename="me.jpg"\r\n\r\n'


def begin_request(port: int, line: str, headers: Mapping[str, object], sent: bytes = b"") -> socket.socket:
    """Connect on loopback, send a request such as "POST /" as far as `sent`, and return the open socket."""
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    lines = [f"{line} HTTP/1.1", "Host: localhost", *(f"{name}: {value}" for name, value in headers.items())]
    client.sendall("\r\n".join([*lines, "", ""]).encode() + sent)
    return client


def stalled_upload(port: int, path: str, headers: Mapping[str, str]) -> socket.socket:
    """Send half of an upload of 4 MB."""
    declared = {"Content-Type": UPLOAD, "Content-Length": 4_000_000}
    return begin_request(port, f"POST {path}", {**headers, **declared}, START_OF_UPLOAD.ljust(2_000_000))
