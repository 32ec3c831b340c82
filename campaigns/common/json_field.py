"""A JSON model field that keeps key order on both SQLite and PostgreSQL."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


class OrderedJSONField(models.JSONField[Any, Any]):
    """JSON stored as text. PostgreSQL's jsonb would reorder keys, such as a sheet's skills.

    Use Django's own field for JSON that a query looks into.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False) -> str:
        return json.dumps(value, separators=(",", ":"))
