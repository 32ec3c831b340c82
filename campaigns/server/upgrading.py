"""Bringing the database up to date before the site starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from campaigns.server import schema
from campaigns.server.backups.saving import save_backup

# Any number, as long as all nodes use the same.
ADVISORY_LOCK = 0x4C6576656C


@contextmanager
def startup_lock() -> Iterator[None]:
    """Hold a PostgreSQL lock, so that nodes start one at a time. It is released if the node dies."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def upgrade() -> Path | None:
    """Apply the migrations that are due. If SQLite was backed up first, return the backup."""
    applied, backup = schema.applied(), None
    if applied == schema.known():
        return None
    schema.refuse_if_newer(applied, "The database")
    if applied and connection.vendor == "sqlite":
        backup = back_up_before("upgrade")
    call_command("migrate", verbosity=0)
    return backup


def back_up_before(change: str) -> Path:
    """Save a backup in the data folder, and return its path."""
    backup = settings.DATA_FOLDER / "backups" / f"before-{change}-{timezone.now():%Y%m%d-%H%M%S}.zip"
    backup.parent.mkdir(exist_ok=True)
    save_backup(backup)
    return backup
