"""Runs slow work in a child process, since in a thread it would hold the GIL and slow every page."""

import faulthandler
import gc
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from threading import Event, Thread
from typing import TypeVar

import django

from rules.engine.refusals import Refusal

T = TypeVar("T")

# Set by `serve`. It stays off under other servers, which may be unable to start Python, and in tests, whose
# transaction a child can't see.
enabled = Event()


def run_in_child_process(call: Callable[[], T], *, max_seconds: int | None = None) -> T:
    """Call a function in a new process, which gives back its memory when it ends, and return the result.

    The function has its own database connection, so call this outside a transaction.
    """
    if not enabled.is_set():
        return call()
    # Forking a process that has threads isn't safe.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_child) as child:
        try:
            return child.submit(_call_in_child, call, max_seconds).result()
        except BrokenProcessPool:
            raise Refusal("The site couldn't finish with this file in the time and memory it has.") from None


def _set_up_child() -> None:
    Thread(target=_exit_with_parent, daemon=True).start()
    django.setup()
    # Otherwise the caller would wait half a second for Python to collect all this at exit.
    gc.freeze()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call_in_child(call: Callable[[], T], max_seconds: int | None) -> T:
    if max_seconds:
        # Unlike a timer in a Python thread, this ends compiled code that holds Python's lock.
        faulthandler.dump_traceback_later(max_seconds, exit=True)
    try:
        return call()
    except Refusal as refusal:
        # A subclass with arguments of its own can't be unpickled.
        raise Refusal(str(refusal)) from None
