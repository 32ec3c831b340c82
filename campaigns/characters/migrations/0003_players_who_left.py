"""Mark the characters whose player has no seat in their campaign."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark_characters(apps: Apps, schema_editor: object) -> None:
    seats = apps.get_model("campaign", "Seat").objects
    has_seat = models.Exists(seats.filter(campaign=models.OuterRef("campaign"), user=models.OuterRef("player")))
    characters = apps.get_model("characters", "Character").objects
    characters.filter(~has_seat, player__isnull=False).update(player_has_left=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_plain_field_names")]

    operations = [
        migrations.AddField("Character", "player_has_left", models.BooleanField(default=False)),
        migrations.RunPython(mark_characters),
    ]
