import json
import zlib
from itertools import groupby
from operator import attrgetter

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def pack_mended_sheets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Put each entry's sheets into one row. They are those of a run of game sessions, with no gap."""
    rows = apps.get_model("characters", "MendedSheet").objects.order_by("entry", "game_session__number")
    for entry_id, group in groupby(rows.iterator(), attrgetter("entry_id")):
        sheets = list(group)
        lines = (json.dumps([each.house_rules_id, each.sheet_json], separators=(",", ":")) for each in sheets)
        apps.get_model("characters", "MendedSheets").objects.create(
            character_id=sheets[0].character_id,
            entry_id=entry_id,
            first_game_session_id=sheets[0].game_session_id,
            last_game_session_id=sheets[-1].game_session_id,
            packed=zlib.compress("\n".join(lines).encode()),
        )
    if schema_editor.connection.vendor == "postgresql":
        # PostgreSQL can't alter a table whose foreign keys are still to be checked.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_picture"),
        ("characters", "0012_imported_rules_in_words"),
    ]

    operations = [
        migrations.CreateModel(
            name="MendedSheets",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mended_sheets",
                        to="characters.character",
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.entry"
                    ),
                ),
                (
                    "first_game_session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.gamesession",
                    ),
                ),
                (
                    "last_game_session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.gamesession",
                    ),
                ),
            ],
        ),
        migrations.RunPython(pack_mended_sheets),
        migrations.DeleteModel(name="MendedSheet"),
    ]
