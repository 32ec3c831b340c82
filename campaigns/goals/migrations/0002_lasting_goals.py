"""Record the entry at which each goal was set, and turn an exact deck into cards wanted and unwanted."""

from django.apps.registry import Apps
from django.db import migrations, models


def convert_goals(apps: Apps, schema_editor: object) -> None:
    for goal in apps.get_model("goals", "SavedGoal").objects.select_related("character"):
        character = goal.character
        goal.first_entry = max(character.entry_count - 1, 0)
        if "deck" in goal.json:
            # When it was set isn't known, so take the deck in the history that differs from it least.
            exact = goal.json["deck"]
            entries = character.entries.filter(undone_by=None).order_by("-number")
            nearest = min(entries, key=lambda entry: len({*entry.sheet_json["deck"]} ^ {*exact}))
            had = nearest.sheet_json["deck"]
            goal.first_entry = nearest.number
            goal.json["deck"] = {
                "wanted": [code for code in exact if code not in had],
                "unwanted": [code for code in had if code not in exact],
                "began_with": had,
            }
        goal.save()


class Migration(migrations.Migration):
    dependencies = [("goals", "0001_initial"), ("characters", "0002_plain_field_names")]

    operations = [
        migrations.AddField("SavedGoal", "first_entry", models.PositiveIntegerField(default=0)),
        migrations.RunPython(convert_goals),
    ]
