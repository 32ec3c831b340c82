"""Replace an imported character's copies of its house rules with each rule's values in words.

The whole versions stay where they were too, with the character's entries.
"""

from django.apps.registry import Apps
from django.db import migrations, models

from rules.engine.house_rules import values_over_time
from rules.systems import SYSTEMS


def put_in_words(apps: Apps, schema_editor: object) -> None:
    characters = apps.get_model("characters", "Character").objects
    for pk, game in list(characters.values_list("pk", "campaign__game")):
        character = characters.filter(pk=pk)
        if versions := character.values_list("imported_rules", flat=True).get():
            houses = map(SYSTEMS[game].read_house_rules, versions)
            character.update(is_imported=True, imported_rules=values_over_time(houses))


class Migration(migrations.Migration):
    dependencies = [("characters", "0011_set_notes_aside")]

    operations = [
        migrations.AddField("character", "is_imported", models.BooleanField(default=False)),
        migrations.RunPython(put_in_words),
    ]
