"""Set aside the notes of a guest's character that once had a player, so that its next player won't get them."""

from django.apps.registry import Apps
from django.db import migrations


def set_notes_aside(apps: Apps, schema_editor: object) -> None:
    characters = apps.get_model("characters", "Character").objects
    by_players = apps.get_model("characters", "Entry").objects.filter(by_gm=False, imported_metadata__isnull=True)
    once_played = characters.filter(player=None, pk__in=by_players.values("character")).exclude(notes="")
    for pk, name, notes in list(once_played.values_list("pk", "name", "notes")):
        apps.get_model("characters", "FormerNotes").objects.create(character_id=pk, character_name=name, notes=notes)
        characters.filter(pk=pk).update(notes="", has_former_notes=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0010_former_notes")]

    operations = [migrations.RunPython(set_notes_aside, migrations.RunPython.noop)]
