"""Recording a request's queries, and finding full scans in their plans."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from django.db import connection

Query = tuple[str, Any]


def queries_of(send: Callable[[], object]) -> list[Query]:
    """Call `send` and return each statement that reads or writes rows, including the session's and user's."""
    queries = []

    def record(execute: Callable[..., object], sql: str, params: Any, *others: object) -> object:
        if not sql.startswith(("BEGIN", "SAVEPOINT", "RELEASE", "PRAGMA", "SET ", "RESET ")):
            queries.append((sql, params))
        return execute(sql, params, *others)

    with connection.execute_wrapper(record):
        send()
    return queries


def scans(query: Query) -> list[str]:
    """Return the steps of the query's plan that read a whole table or index."""
    sql, params = query
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params)
            return [step for *_, step in cursor.fetchall() if re.search("^SCAN (?!CONSTANT)|AUTOMATIC", step)]
        cursor.execute(f"EXPLAIN (FORMAT JSON) {sql}", params)
        return list(_scans_in(cursor.fetchone()[0][0]["Plan"]))


def _scans_in(node: dict[str, Any]) -> Iterator[str]:
    if node["Node Type"] == "Seq Scan" or ("Index Name" in node and "Index Cond" not in node):
        yield f"{node['Node Type']} on {node.get('Index Name') or node['Relation Name']}"
    for child in node.get("Plans", ()):
        yield from _scans_in(child)
