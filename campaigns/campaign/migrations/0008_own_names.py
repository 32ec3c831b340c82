"""Name the columns after their fields."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_own_answers_and_deleting")]

    operations = [
        migrations.AlterField("campaign", "change_count", models.PositiveBigIntegerField(default=0)),
        migrations.AlterField("gamesession", "idempotency_key", models.UUIDField()),
    ]
