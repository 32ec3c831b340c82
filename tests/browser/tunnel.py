"""A tunnel in front of the site, which passes an answer on only once it has all of it."""

from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

HOP_HEADERS = {"connection", "content-length", "transfer-encoding"}


class Tunnel(ThreadingHTTPServer):
    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site_port, self.url = site_port, f"http://127.0.0.1:{self.server_port}"
        self.relays, self.is_closed = set(), Event()

    @property
    def is_waiting_for_news(self):
        return any("/events/" in relay.path for relay in self.relays.copy())

    def go_silent(self):
        """Never answer the requests that are on their way, and leave their connections open."""
        self.relays.clear()


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        tunnel = self.server
        with closing(HTTPConnection("127.0.0.1", tunnel.site_port)) as site, suppress(OSError, HTTPException):
            site.request("GET", self.path, headers=dict(self.headers))
            answer = site.getresponse()
            tunnel.relays.add(self)
            body = answer.read()
            if self not in tunnel.relays:
                tunnel.is_closed.wait()
                return
            tunnel.relays.discard(self)
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in HOP_HEADERS:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)


@contextmanager
def tunnel_to(server):
    with Tunnel(server.port) as tunnel:
        Thread(target=tunnel.serve_forever).start()
        try:
            yield tunnel
        finally:
            tunnel.is_closed.set()
            tunnel.shutdown()
