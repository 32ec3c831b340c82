"""Pieces of queries that several apps use."""

from typing import Any

from django.db.models import Func, IntegerField, QuerySet


def count_of(rows: QuerySet[Any]) -> QuerySet[Any, Any]:
    """A subquery that counts them."""
    return rows.order_by().values_list(Func("pk", function="COUNT", output_field=IntegerField()))
