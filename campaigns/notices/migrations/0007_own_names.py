"""Name the columns after their fields."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notices", "0006_rolls_and_failures")]

    operations = [
        migrations.AlterField("message", "idempotency_key", models.UUIDField(blank=True, null=True))
    ]
