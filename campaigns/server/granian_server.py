"""Running the site under granian."""

import signal
import sys
from functools import partial

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from campaigns.common import child_process
from campaigns.server import wsgi
from campaigns.server.asgi import Application
from campaigns.server.garbage_collection import tune_garbage_collection


def serve(address: str, port: int, site_url: str) -> None:
    """Serve until a signal stops it. `site_url` begins the links in emails and Discord posts."""
    server = Server(
        "levelbook",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        respawn_failed_workers=True,
        # A browser's idle connections would otherwise keep the server from stopping.
        workers_kill_timeout=3,
        log_level=LogLevels.error,
    )
    if hasattr(signal, "SIGHUP"):
        # Closing the terminal sends SIGHUP, which granian takes for a reload. Under `nohup` it is ignored.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.SIG_IGN if is_ignored else _stop))
    server.serve(target_loader=partial(_load_application, site_url), wrap_loader=False)


def _stop(*arguments: object) -> None:
    signal.raise_signal(signal.SIGTERM)


def _load_application(site_url: str) -> Application:
    """Start the outbox and return the application. It runs in the worker process, as a fork loses threads."""
    # Where the worker isn't forked, as on Windows, models can be imported only once `wsgi` has set Django up.
    from campaigns.notices.worker import Worker
    from campaigns.schedule.reminders import send_due_reminders

    Worker(site_url, send_due_reminders).start()
    child_process.enabled.set()
    tune_garbage_collection()
    # After each query a thread waits this long for the GIL if another is drawing a page. With Python's usual
    # 5 ms, a write would hold the database's lock many times longer.
    sys.setswitchinterval(0.0005)
    return Application(wsgi.application)
