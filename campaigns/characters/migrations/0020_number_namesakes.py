"""Number the characters who share a name and a player, as namesakes.py does."""

from collections import Counter

from django.apps.registry import Apps
from django.db import migrations

from rules.engine.spelling import match_key


def number_namesakes(apps: Apps, schema_editor: object) -> None:
    characters = apps.get_model("characters", "Character").objects
    needed = "campaign", "name", "player", "shared_as", "status", "is_private"
    seen: Counter[tuple[object, ...]] = Counter()
    # The hidden ones come last, so that the party sees no gap in the numbers.
    for each in sorted(
        characters.only(*needed),
        key=lambda each: (each.is_private or each.status in ("new", "being_made"), each.pk),
    ):
        key = each.campaign_id, match_key(each.name), each.shared_as, each.player_id
        seen[key] += 1
        if seen[key] > 1:
            characters.filter(pk=each.pk).update(namesake_number=seen[key])


class Migration(migrations.Migration):
    dependencies = [("characters", "0019_namesake_number")]

    operations = [migrations.RunPython(number_namesakes)]
