"""Which migrations a database has had, and its models as they were then.

The migration loader and recorder are undocumented. Django's public way to these facts is `showmigrations`,
which only prints, and gives no models.
"""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from rules.engine.refusals import Refusal

# An app's label, and the migration's name.
Migration = tuple[str, str]


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def refuse_if_newer(migrations: Collection[Migration], subject: str) -> None:
    if unknown := set(migrations) - known():
        raise Refusal(
            f"{subject} is from a later release of Levelbook, which has the migration "
            f"{'.'.join(min(unknown))}. Upgrade Levelbook first."
        )


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    state = MigrationLoader(None).project_state(sorted(migrations))
    return list(state.apps.get_models(include_auto_created=True))
