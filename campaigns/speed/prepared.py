"""Queries on the busiest pages, turned into SQL once. That takes Django longer than running them."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import BigIntegerField, Func, IntegerField, QuerySet
from django.http import Http404

Row = TypeVar("Row")

# These stand in for the ids while the SQL is made. No query has such a number of its own.
STAND_INS = range(2_000_000_001, 2_000_000_010)


class Prepared(Generic[Row]):
    """Decorates a function from ids to a query. Its keywords are flags, each with SQL of its own.

    The function runs once, so it mustn't read the clock, prefetch, or begin from an object's related manager.
    """

    def __init__(self, query: Callable[..., QuerySet[Any, Row]]) -> None:
        self._query = query
        self._compiled = cache(self._compile)

    def _compile(self, ids: int, **flags: bool) -> tuple[Any, Any, str, tuple[Any, ...]]:
        rows = self._query(*STAND_INS[:ids], **flags)
        compiler = rows.query.get_compiler(rows.db)
        sql, params = compiler.as_sql()
        return rows, compiler, sql, params

    def __call__(self, *ids: int, **flags: bool) -> Iterator[Row]:
        """The rows that the query would give. Each is made into an object only when it is asked for."""
        if any(abs(each) > BigIntegerField.MAX_BIGINT for each in ids):
            return iter(())
        rows, compiler, sql, params = self._compiled(len(ids), **flags)
        given = dict(zip(STAND_INS, ids, strict=False))
        # Copies, because threads share the originals.
        rows, compiler = rows.all(), copy(compiler)
        compiler.connection = connections[rows.db]
        compiler.as_sql = lambda: (sql, [given.get(each, each) for each in params])
        rows.query.get_compiler = lambda using: compiler
        found: Iterator[Row] = iter(rows._iterable_class(rows))
        return found

    def one_or_404(self, *ids: int, **flags: bool) -> Row:
        for row in self(*ids, **flags):
            return row
        raise Http404


def count_of(rows: QuerySet[Any]) -> QuerySet[Any, Any]:
    """A subquery that counts them."""
    return rows.order_by().values_list(Func("pk", function="COUNT", output_field=IntegerField()))
