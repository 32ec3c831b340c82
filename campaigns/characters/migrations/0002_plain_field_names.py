"""Give fields plainer names. Their columns keep the old ones, so the database is left as it is."""

import uuid

from django.db import migrations, models

from campaigns.common.json_field import OrderedJSONField


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("entry", "telling", OrderedJSONField(db_column="telling")),
                migrations.RenameField("entry", "telling", "summary"),
                migrations.AlterField(
                    "entry", "hearsay", OrderedJSONField(blank=True, db_column="hearsay", null=True)
                ),
                migrations.RenameField("entry", "hearsay", "imported_metadata"),
                migrations.AlterField("entry", "moves", models.JSONField(db_column="moves", default=dict)),
                migrations.RenameField("entry", "moves", "balance_changes"),
                migrations.AlterField("entry", "kinds", models.JSONField(db_column="kinds", default=dict)),
                migrations.RenameField("entry", "kinds", "step_counts"),
                migrations.RemoveConstraint("entry", "one_entry_a_key"),
                migrations.AlterField("entry", "key", models.UUIDField(db_column="key")),
                migrations.RenameField("entry", "key", "idempotency_key"),
                migrations.AddConstraint(
                    "entry",
                    models.UniqueConstraint(fields=["character", "idempotency_key"], name="one_entry_a_key"),
                ),
                migrations.RemoveConstraint("character", "one_character_a_key"),
                migrations.AlterField(
                    "character", "key", models.UUIDField(db_column="key", default=uuid.uuid4)
                ),
                migrations.RenameField("character", "key", "idempotency_key"),
                migrations.AddConstraint(
                    "character",
                    models.UniqueConstraint(
                        fields=["campaign", "idempotency_key"], name="one_character_a_key"
                    ),
                ),
            ]
        ),
    ]
