"""Mark the characters of a campaign who share a name, as namesakes.py does."""

from collections import Counter

from django.apps.registry import Apps
from django.db import migrations

from rules.engine.spelling import match_key


def mark_namesakes(apps: Apps, schema_editor: object) -> None:
    characters = apps.get_model("characters", "Character").objects
    rows = [
        (pk, (campaign, match_key(name)), not is_private and status != "new")
        for pk, campaign, name, is_private, status in characters.values_list(
            "pk", "campaign", "name", "is_private", "status"
        )
    ]
    among_all = Counter(key for _, key, _ in rows)
    among_shown = Counter(key for _, key, is_shown in rows if is_shown)
    for pk, key, is_shown in rows:
        if (among_shown if is_shown else among_all)[key] > 1:
            characters.filter(pk=pk).update(has_namesake=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_before_levelbook")]

    operations = [migrations.RunPython(mark_namesakes)]
