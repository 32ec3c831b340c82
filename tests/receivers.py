"""A stand-in for Discord, and a real mail server, on loopback."""

import json
import time
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from aiosmtpd.controller import Controller

from harness.postgres import free_port

TOKEN = "sEcReT-token_" * 4 + "wxyz"
FORUM_ERROR = {
    "code": 220001,
    "message": "Webhooks posted to forum channels must have a thread_name or thread_id",
}


def eventually(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("The condition was still false after a minute.")


class Discord:
    """A webhook server that runs inside `with`. It sends its `answers`, then accepts valid messages."""

    def __init__(self):
        self.port = free_port()
        self.host = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.host}/api/webhooks/1234/{TOKEN}"
        self.answers, self.paths, self.posts = [], [], []
        self.awake = Event()
        self.awake.set()

    @property
    def first_lines(self):
        """Return the first line of each accepted message."""
        return [post["content"].splitlines()[0] for post in self.posts]

    def will_answer(self, status, headers=None, body=None):
        self.answers.append((status, headers or {}, body or {}))

    def _answer(self, path, post):
        self.paths.append(path)
        self.awake.wait()
        answer = self.answers.pop(0) if self.answers else (200, {}, {"id": "1"})
        if not 0 < len(post["content"].encode("utf-16-le")) <= 2 * 2000:
            return 400, {}, {"code": 50035}
        if answer[0] == 200:
            self.posts.append(post)
        return answer

    def __enter__(self):
        discord = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, headers, body = discord._answer(self.path, post)
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.awake.set()
        self.server.shutdown()
        self.server.server_close()


class MailServer:
    """An SMTP server that runs inside `with`.

    `refusals` maps each sender's or recipient's address to refuse, or "DATA", to the reply.
    """

    def __init__(self, **options):
        self.port, self.options = free_port(), options
        self.emails, self.recipients, self.refusals = [], [], {}

    async def handle_MAIL(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.recipients += envelope.rcpt_tos
        self.emails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="test", ready_timeout=30, **self.options
        )
        self.controller.start()
        return self

    def __exit__(self, *error):
        self.controller.stop()
