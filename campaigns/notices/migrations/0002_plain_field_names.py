"""Give fields plainer names. Their columns keep the old ones, so the database is left as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "message", "key", models.UUIDField(blank=True, db_column="key", null=True)
                ),
                migrations.RenameField("message", "key", "idempotency_key"),
            ]
        ),
    ]
