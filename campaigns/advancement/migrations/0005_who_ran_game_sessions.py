"""Take each game session's GM from the entries of its close-out. A catch-up or a mend has another key."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_in_gms(apps: Apps, schema_editor: object) -> None:
    awards = apps.get_model("characters", "Entry").objects.filter(
        game_session=OuterRef("pk"), is_close_out=True, idempotency_key=OuterRef("idempotency_key")
    )
    apps.get_model("campaign", "GameSession").objects.update(gm=Subquery(awards.values("author")[:1]))


class Migration(migrations.Migration):
    dependencies = [
        ("advancement", "0004_move_keptroll"),
        ("campaign", "0014_game_session_gm"),
        ("characters", "0017_shared_sheets"),
    ]

    operations = [migrations.RunPython(fill_in_gms, migrations.RunPython.noop)]
