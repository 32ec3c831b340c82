"""Order a log's lines by their ids, and give stored lines ids that run from the oldest to the newest.

Their ids follow the rows of each file, but a file may have had its newest row first, or come after a later one.
"""

from datetime import date

from django.apps.registry import Apps
from django.db import migrations


def put_in_order(apps: Apps, schema_editor: object) -> None:
    lines = apps.get_model("characters", "LogLine").objects
    for character_id in set(lines.values_list("character", flat=True)):
        stored = list(lines.filter(character=character_id).order_by("pk"))
        places, number, played_on = {}, 0, date.min
        for line in stored:
            # A line with no game session or no date stays after the one above it.
            if line.game_session_number not in (None, number):
                number, played_on = line.game_session_number, date.min
            places[line.pk] = number, (played_on := line.played_on or played_on)
        in_order = sorted(stored, key=lambda line: places[line.pk])
        if in_order != stored:
            lines.filter(character=character_id).delete()
            for line, pk in zip(in_order, places, strict=True):
                line.pk = pk
            lines.bulk_create(in_order)


class Migration(migrations.Migration):
    dependencies = [("characters", "0022_mend_requests")]

    operations = [
        migrations.AlterModelOptions(name="logline", options={"ordering": ["pk"]}),
        migrations.RunPython(put_in_order, migrations.RunPython.noop),
    ]
