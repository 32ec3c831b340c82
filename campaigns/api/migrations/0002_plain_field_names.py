"""Give fields plainer names. Their columns keep the old ones, so the database is left as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("api", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("receipt", "one_receipt_a_key"),
                migrations.AlterField("receipt", "key", models.CharField(db_column="key", max_length=255)),
                migrations.RenameField("receipt", "key", "idempotency_key"),
                migrations.AddConstraint(
                    "receipt",
                    models.UniqueConstraint(fields=["user", "idempotency_key"], name="one_receipt_a_key"),
                ),
            ]
        ),
    ]
