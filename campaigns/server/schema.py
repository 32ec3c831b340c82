"""Which migrations a database has had, and its models as they were then.

The migration loader and recorder are undocumented. Django's public way to these facts is `showmigrations`,
which only prints, and gives no models.
"""

from collections.abc import Collection
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from rules.engine.refusals import Refusal

# An app's label, and the migration's name.
Migration = tuple[str, str]


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


@cache
def present_names() -> dict[Migration, Migration]:
    """Map each name that a database may have recorded for a migration to its name in this release.

    The two differ in an app that has been renamed, whose migrations give their former names as `replaces`.
    """
    on_disk = MigrationLoader(None).disk_migrations
    return {name: key for key, migration in on_disk.items() for name in (key, *migration.replaces)}


def known() -> set[Migration]:
    """Return the migrations that an up-to-date database has recorded."""
    return set(present_names())


def refuse_if_newer(migrations: Collection[Migration], subject: str) -> None:
    if unknown := set(migrations) - known():
        raise Refusal(
            f"{subject} is from a later release of Levelbook, which has the migration "
            f"{'.'.join(min(unknown))}. Upgrade Levelbook first."
        )


def latest_of_each_app(migrations: Collection[Migration]) -> list[Migration]:
    return list(dict(sorted(present_names()[name] for name in migrations)).items())


def models_after(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Return the models as those migrations left them, by the labels that they had then."""
    state = MigrationLoader(None).project_state(latest_of_each_app(migrations))
    app_labels = {present_names()[name][0]: name[0] for name in migrations}
    app_labels |= {label: label for label, _ in migrations}
    return {
        f"{app_labels[model._meta.app_label]}.{model._meta.model_name}": model
        for model in state.apps.get_models(include_auto_created=True)
    }
