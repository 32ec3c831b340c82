"""Model fields that behave the same on SQLite and PostgreSQL."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


class OrderedJSONField(models.JSONField[Any, Any]):
    """JSON kept as text. PostgreSQL's jsonb would sort a sheet's skills, which are in the order learnt.

    Use Django's own field for JSON that a query looks into.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False) -> str:
        return json.dumps(value, separators=(",", ":"))
