"""Count an earlier game session's date as typed by a GM, unless it is the log's date for its number."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Min


def mark_typed_dates(apps: Apps, schema_editor: object) -> None:
    game_sessions = apps.get_model("campaign", "GameSession").objects
    lines = apps.get_model("characters", "LogLine").objects
    earlier = game_sessions.filter(number__lte=F("campaign__earlier_game_session_count"))
    for pk, campaign_id, number, played_on in earlier.values_list("pk", "campaign", "number", "played_on"):
        its_lines = lines.filter(character__campaign=campaign_id, game_session_number=number)
        logged = its_lines.aggregate(first=Min("played_on"))["first"]
        if played_on != logged:
            game_sessions.filter(pk=pk).update(typed_date=played_on, played_on=played_on or logged)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0017_typed_date"), ("characters", "0023_log_in_its_own_order")]

    operations = [migrations.RunPython(mark_typed_dates, migrations.RunPython.noop)]
