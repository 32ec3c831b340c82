"""Inserting thousands of rows in a short transaction."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Model


class PreparedRows:
    """Unsaved rows, already converted for the database.

    `bulk_create` spends most of its time converting values, and would do that under the lock.
    """

    def __init__(self, model: type[Model], rows: Iterable[Model], *, later: Sequence[str]) -> None:
        """Convert every field but the id and the foreign keys in `later`, whose rows don't exist yet."""
        fields = {field.name: field for field in model._meta.fields if not field.primary_key}
        known = [field for name, field in fields.items() if name not in later]
        self._values = [
            [field.get_db_prep_save(field.pre_save(row, add=True), connection) for field in known]
            for row in rows
        ]
        columns = [f'"{field.column}"' for field in (*known, *(fields[name] for name in later))]
        places = ["%s"] * len(columns)
        self._sql = (
            f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({", ".join(places)})'
        )

    def insert(self, later: Iterable[Sequence[int]]) -> None:
        """Insert the rows. `later` has the foreign key ids of each row, in the same order."""
        rows = [[*values, *ids] for values, ids in zip(self._values, later, strict=True)]
        with connection.cursor() as cursor:
            cursor.executemany(self._sql, rows)
