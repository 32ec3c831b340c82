"""Middleware that closes the cursor of a failed SQLite statement, which could otherwise stop all writes.

Django leaves the cursor open when BEGIN finds the database locked, and its traceback keeps it until the
garbage collector runs, in any thread. Python 3.11 then resets the statement, and for that waits until its
connection is idle. If the collecting thread has the write lock, and that connection waits for the lock,
neither moves until the wait times out.
"""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import MiddlewareNotUsed
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse


def close_failed_cursors(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Return the middleware. The outbox's threads need none, as they close their connection on an error."""
    if connection.vendor != "sqlite":
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        with connection.execute_wrapper(_execute_or_close):
            return get_response(request)

    return middleware


def _execute_or_close(
    execute: Callable[..., object], sql: str, params: object, many: bool, context: dict[str, Any]
) -> object:
    try:
        return execute(sql, params, many, context)
    except OperationalError:
        context["cursor"].close()
        raise
