"""Name the columns after their fields."""

import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("approvals", "0005_play")]

    operations = [
        migrations.AlterField("comment", "action", models.CharField(blank=True, max_length=60)),
        migrations.AlterField("proposal", "idempotency_key", models.UUIDField(default=uuid.uuid4)),
    ]
