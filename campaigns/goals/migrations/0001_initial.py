"""Take SavedGoal over from the advancement app, with its table."""

from django.db import migrations, models

from campaigns.common.json_field import OrderedJSONField


class Migration(migrations.Migration):
    dependencies = [("advancement", "0002_move_savedgoal"), ("characters", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "SavedGoal",
                    fields=[
                        (
                            "character",
                            models.OneToOneField(
                                "characters.character",
                                models.CASCADE,
                                primary_key=True,
                                related_name="goal",
                                serialize=False,
                            ),
                        ),
                        ("json", OrderedJSONField(verbose_name="goal")),
                        ("first_length", models.PositiveIntegerField()),
                    ],
                    options={"db_table": "advancement_savedgoal"},
                ),
            ]
        ),
    ]
