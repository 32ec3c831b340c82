"""Take Tally over from the players app as RateLimitCount, with its table."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0002_move_tally")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "RateLimitCount",
                    fields=[
                        ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                        ("count", models.PositiveIntegerField(default=1)),
                        ("ends_at", models.DateTimeField(db_index=True)),
                    ],
                    options={"db_table": "players_tally"},
                ),
            ]
        ),
    ]
