"""Name the columns after their fields."""

import uuid

from django.db import migrations, models

from campaigns.common.json_field import OrderedJSONField


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_packed_mended_sheets")]

    operations = [
        migrations.AlterField("character", "idempotency_key", models.UUIDField(default=uuid.uuid4)),
        migrations.AlterField("entry", "balance_changes", models.JSONField(default=dict)),
        migrations.AlterField("entry", "idempotency_key", models.UUIDField()),
        migrations.AlterField("entry", "imported_metadata", OrderedJSONField(blank=True, null=True)),
        migrations.AlterField("entry", "step_counts", models.JSONField(default=dict)),
        migrations.AlterField("entry", "summary", OrderedJSONField()),
    ]
