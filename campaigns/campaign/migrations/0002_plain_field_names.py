"""Give fields plainer names. Their columns keep the old ones, so the database is left as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "campaign", "pulse", models.PositiveBigIntegerField(db_column="pulse", default=0)
                ),
                migrations.RenameField("campaign", "pulse", "change_count"),
                migrations.RemoveConstraint("gamesession", "one_game_session_a_key"),
                migrations.AlterField("gamesession", "key", models.UUIDField(db_column="key")),
                migrations.RenameField("gamesession", "key", "idempotency_key"),
                migrations.AddConstraint(
                    "gamesession",
                    models.UniqueConstraint(
                        fields=["campaign", "idempotency_key"], name="one_game_session_a_key"
                    ),
                ),
            ]
        ),
    ]
