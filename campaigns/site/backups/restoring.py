"""Restores a backup, all or nothing.

This uses Django's migration executor and a connection's introspection, constraint and sequence helpers, which
are undocumented. `migrate` and `loaddata` use them too, but can't load rows into an earlier release's tables
inside one transaction.
"""

import json
import zlib
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from campaigns.players.models import User
from campaigns.site import schema
from campaigns.site.backups import contents
from campaigns.site.backups.contents import Manifest
from rules.engine.refusals import Refusal

BATCH = 500
# zipfile takes a damaged header for a method or a password that it doesn't know: a RuntimeError.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError, OSError)


def restore_backup(file: Path, *, replace: bool) -> Manifest:
    """The tables are rebuilt as the backup's release had them, filled, and then migrated to this one."""
    manifest = read_manifest(file)
    if not replace and _has_accounts():
        raise Refusal("This site has data, which restoring would replace. If you mean to, add --replace.")
    try:
        # SQLite changes tables inside a transaction only if its foreign keys were switched off before.
        with connection.constraint_checks_disabled(), transaction.atomic(), ZipFile(file) as archive:
            _drop_tables()
            MigrationExecutor(connection).migrate(list(dict(sorted(manifest.migrations)).items()))
            _fill_tables(archive, manifest)
    except (ValidationError, IntegrityError, DataError, ValueError, TypeError) as error:
        raise _damaged(file, error) from None
    call_command("migrate", verbosity=0)
    return manifest


def read_manifest(file: Path) -> Manifest:
    """Refuse a file that is damaged or too new. This reads all of it, and doesn't touch the database."""
    try:
        opened = file.open("rb")
    except OSError as error:
        raise Refusal(f"Can't read {file}: {error.strerror}.") from None
    try:
        with opened, ZipFile(opened) as archive:
            if contents.MANIFEST not in archive.namelist():
                raise Refusal(f"{file} is a zip, but not one that `levelbook backup` made.")
            given = json.loads(archive.read(contents.MANIFEST))
            if given["format_version"] > contents.FORMAT_VERSION:
                raise Refusal(f"{file} is from a later release of Levelbook. Upgrade Levelbook first.")
            manifest = Manifest.model_validate(given)
            schema.refuse_newer(manifest.migrations, str(file))
            _check_tables(archive, manifest)
    except DAMAGE as error:
        raise _damaged(file, error) from None
    return manifest


def _check_tables(archive: ZipFile, manifest: Manifest) -> None:
    """Reading a member to its end checks its CRC."""
    for label, model in contents.models_kept(manifest.migrations).items():
        table = manifest.tables[label]
        with archive.open(contents.file_of(label)) as lines:
            if sum(1 for _ in lines) != table.rows or set(table.columns) != set(contents.columns_of(model)):
                raise ValueError(f"{label} doesn't match the manifest")


def _damaged(file: Path, error: Exception) -> Refusal:
    cause = str(error).partition("\n")[0]
    return Refusal(f"{file} is damaged, or isn't a backup ({cause}). Nothing was changed.")


def _has_accounts() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _drop_tables() -> None:
    """Those of every app that has migrated here, even in a later release, and no one else's."""
    ours = ("django_", *(f"{app}_" for app, _ in schema.applied()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                editor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _fill_tables(archive: ZipFile, manifest: Manifest) -> None:
    models = contents.models_kept(manifest.migrations)
    for label, model in models.items():
        with archive.open(contents.file_of(label)) as lines:
            while batch := list(islice(lines, BATCH)):
                columns = manifest.tables[label].columns
                rows: list[Model] = [contents.read_row(model, columns, line) for line in batch]
                model._base_manager.bulk_create(rows)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
