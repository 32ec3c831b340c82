from typing import Any

from django.db.models import Func, IntegerField, QuerySet


def count_of(rows: QuerySet[Any]) -> QuerySet[Any, Any]:
    """Return a subquery that counts the rows. It uses Func because Count would add a GROUP BY."""
    return rows.order_by().values_list(Func("pk", function="COUNT", output_field=IntegerField()))
