"""Give fields plainer names. Their columns keep the old ones, so the database is left as it is."""

import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("approvals", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "comment", "did", models.CharField(blank=True, db_column="did", max_length=60)
                ),
                migrations.RenameField("comment", "did", "action"),
                migrations.RemoveConstraint("proposal", "one_proposal_a_key"),
                migrations.AlterField(
                    "proposal", "key", models.UUIDField(db_column="key", default=uuid.uuid4)
                ),
                migrations.RenameField("proposal", "key", "idempotency_key"),
                migrations.AddConstraint(
                    "proposal",
                    models.UniqueConstraint(
                        fields=["character", "idempotency_key"], name="one_proposal_a_key"
                    ),
                ),
            ]
        ),
    ]
