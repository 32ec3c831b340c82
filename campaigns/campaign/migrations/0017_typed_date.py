"""Keep a GM's own date for an earlier game session apart from the log's. A stored date counts as their own."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark_typed_dates(apps: Apps, schema_editor: object) -> None:
    game_sessions = apps.get_model("campaign", "GameSession").objects
    earlier = game_sessions.filter(number__lte=models.F("campaign__earlier_game_session_count"))
    earlier.update(typed_date=models.F("played_on"))


class Migration(migrations.Migration):
    dependencies = [("campaign", "0016_folded_text")]

    operations = [
        migrations.AddField(
            model_name="gamesession", name="typed_date", field=models.DateField(blank=True, null=True)
        ),
        migrations.RunPython(mark_typed_dates, migrations.RunPython.noop),
    ]
