"""Runs slow work in a child process, since in a thread it would hold the GIL and slow every page."""

import faulthandler
import gc
import multiprocessing
import os
import sys
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from threading import Event, Thread
from typing import TypeVar

import django

from rules.engine.limits import MEGABYTE
from rules.engine.refusals import Refusal

T = TypeVar("T")

# Set by `serve`. It stays off under other servers, which may be unable to start Python, and in tests, whose
# transaction a child can't see.
enabled = Event()


def run_in_child_process(
    call: Callable[[], T], *, max_seconds: int | None = None, max_megabytes: int | None = None
) -> T:
    """Call a function in a new process, which gives back its memory when it ends, and return the result.

    The function has its own database connection, so call this outside a transaction.
    """
    if not enabled.is_set():
        return call()
    # Forking a process that has threads isn't safe. Before Python 3.11.5, a ProcessPoolExecutor hangs if its
    # child dies while a large call is being sent.
    connection, childs_end = multiprocessing.Pipe()
    arguments = [childs_end, max_seconds, max_megabytes]
    child = multiprocessing.get_context("spawn").Process(target=_answer_call, args=arguments)
    with childs_end:
        child.start()
    try:
        connection.send(call)
        answer: T | Exception = connection.recv()
    except (EOFError, OSError):
        raise Refusal("The site couldn't finish with this file in the time and memory it has.") from None
    finally:
        connection.close()
        child.join()
    if isinstance(answer, Exception):
        raise answer
    return answer


def _answer_call(parent: Connection, max_seconds: int | None, max_megabytes: int | None) -> None:
    """In the child, receive a function, and send back what it returns or raises."""
    Thread(target=_exit_with_parent, daemon=True).start()
    # Starting makes many objects and little garbage.
    gc.set_threshold(100_000)
    django.setup()
    call = parent.recv()
    # Otherwise the caller would wait half a second for Python to collect all this at exit.
    gc.freeze()
    if max_seconds:
        # Unlike a timer in a Python thread, this ends compiled code that holds Python's lock.
        faulthandler.dump_traceback_later(max_seconds, exit=True)
    if max_megabytes and sys.platform == "linux":
        # Windows has no such module, and macOS doesn't keep to the limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (max_megabytes * MEGABYTE,) * 2)
    try:
        parent.send(call())
    except Refusal as refusal:
        # A subclass with arguments of its own can't be unpickled.
        is_plain = type(refusal).__init__ is Refusal.__init__
        parent.send((type(refusal) if is_plain else Refusal)(str(refusal)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        parent.send(error)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
