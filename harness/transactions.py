"""Recording the transactions that a request makes. On SQLite, each holds the whole site's lock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter, thread_time
from typing import Any

from django.db import connection, transaction


@dataclass
class Transaction:
    queries: int = 0
    rows_written: int = 0
    # From its first statement to the end of its commit.
    seconds: float = 0
    cpu_seconds: float = 0
    began: tuple[float, float] = field(default_factory=lambda: (perf_counter(), thread_time()))
    is_open: bool = True

    def end(self) -> None:
        self.seconds, self.cpu_seconds = perf_counter() - self.began[0], thread_time() - self.began[1]
        self.is_open = False


def transactions_of(send: Callable[[], object]) -> list[Transaction]:
    """Call `send`, outside any transaction, and return those that it made. None may be rolled back."""
    made: list[Transaction] = []

    def record(execute: Callable[..., object], sql: str, params: Any, many: bool, context: Any) -> object:
        if not connection.in_atomic_block:
            return execute(sql, params, many, context)
        if not (made and made[-1].is_open):
            made.append(Transaction())
            transaction.on_commit(made[-1].end)
        result = execute(sql, params, many, context)
        made[-1].queries += 1
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            made[-1].rows_written += max(context["cursor"].rowcount, 1)
        return result

    with connection.execute_wrapper(record):
        send()
    return made
