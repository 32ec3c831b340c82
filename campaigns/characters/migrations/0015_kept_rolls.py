"""Take KeptRoll over from the advancement app, with its table, and let it hold dice that are rolled first."""

from django.db import migrations, models

from campaigns.common.json_field import OrderedJSONField

DICE = [
    ("site", "Rolled by the site"),
    ("real", "Real dice, typed in"),
    ("file", "Dice as the file gives them"),
    ("play", "Spent on a roll"),
]


class Migration(migrations.Migration):
    dependencies = [("advancement", "0004_move_keptroll"), ("characters", "0014_own_names")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    "KeptRoll",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("occasion", models.CharField(max_length=80)),
                        (
                            "character",
                            models.ForeignKey(
                                "characters.character", models.CASCADE, related_name="kept_rolls"
                            ),
                        ),
                        (
                            "entry",
                            models.OneToOneField(
                                "characters.entry",
                                models.CASCADE,
                                null=True,
                                blank=True,
                                related_name="kept_roll",
                            ),
                        ),
                        ("refused_dice", models.CharField(max_length=4, choices=DICE, blank=True)),
                        ("refused_step", OrderedJSONField(default=dict, blank=True)),
                        ("refused_write_ins", OrderedJSONField(default=list, blank=True)),
                    ],
                    options={
                        "db_table": "advancement_keptroll",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("character", "occasion"), name="one_roll_an_occasion"
                            )
                        ],
                    },
                ),
            ]
        ),
        migrations.RenameField("keptroll", "refused_step", "own_step"),
        migrations.RenameField("keptroll", "refused_dice", "own_dice"),
        migrations.RenameField("keptroll", "refused_write_ins", "own_write_ins"),
        migrations.AddField(
            "keptroll", "house_rules_number", models.PositiveIntegerField(null=True, blank=True)
        ),
    ]
