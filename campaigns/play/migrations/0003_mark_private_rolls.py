"""Keep the rolls of each private character private, since it isn't known which were made before it was."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def mark_private_rolls(apps: Apps, schema_editor: object) -> None:
    seats = apps.get_model("campaign", "Seat").objects
    private = apps.get_model("characters", "Character").objects.filter(is_private=True)
    for pk, campaign, player in private.values_list("pk", "campaign", "player"):
        rolls = apps.get_model("play", "Roll").objects.filter(character=pk)
        rolls.update(is_private=True, private_to=F("author"))
        # Whoever else rolled for it was its player then.
        gms = seats.filter(campaign=campaign, role="gm").values("user")
        rolls.filter(author__in=gms).update(private_to=player)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_private_rolls")]

    operations = [migrations.RunPython(mark_private_rolls, migrations.RunPython.noop)]
