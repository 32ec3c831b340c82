"""Taking a backup while the site is in use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from campaigns.server import schema
from campaigns.server.backups import contents
from campaigns.server.backups.contents import Manifest, Table
from rules.engine.refusals import Refusal


def save_backup(file: Path) -> Manifest:
    """Write a backup and return its manifest. The write is atomic, so a failure keeps an earlier file."""
    if file.exists() and not is_zipfile(file):
        raise Refusal(f"{file} is there already, and isn't a backup. Choose another name.")
    partial = file.with_name(f".{file.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as out:
            with _snapshot(), ZipFile(out, "w", ZIP_DEFLATED) as archive:
                manifest = _write(archive)
            out.flush()
            os.fsync(out.fileno())
        partial.replace(file)
    except OSError as error:
        raise Refusal(f"Can't write {file}: {error.strerror}.") from None
    finally:
        if partial.exists():
            partial.unlink()
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read from one snapshot of the database. `atomic` isn't used, since on SQLite it would block writers."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(archive: ZipFile) -> Manifest:
    migrations = schema.applied()
    if not migrations:
        raise Refusal("There is no site here to back up. Check LEVELBOOK_DATA and DATABASE_URL.")
    schema.refuse_if_newer(migrations, "The database")
    manifest = Manifest(
        format_version=contents.FORMAT_VERSION,
        made_at=timezone.now().isoformat(timespec="seconds"),
        migrations=sorted(migrations),
        tables={
            label: _write_table(archive, label, model)
            for label, model in contents.backup_models(migrations).items()
        },
    )
    archive.writestr(contents.MANIFEST, manifest.model_dump_json())
    return manifest


def _write_table(archive: ZipFile, label: str, model: type[Model]) -> Table:
    table = Table(columns=contents.columns_of(model), rows=0)
    rows = model._base_manager.filter(**contents.ROW_FILTERS.get(label, {})).order_by("pk")
    with archive.open(contents.file_name_for(label), "w", force_zip64=True) as out:
        for values in rows.values_list(*table.columns).iterator(500):
            out.write(contents.encode_row(values))
            table.rows += 1
    return table
