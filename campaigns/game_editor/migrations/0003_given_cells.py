from django.apps.registry import Apps
from django.db import migrations

BLANK_ROW = {
    "kind": "",
    "name": "",
    "description": "",
    "points": "",
    "under": "",
    "requires": "",
    "availability": "usual",
}


def keep_given_cells(apps: Apps, schema_editor: object) -> None:
    """Store each uploaded row by its columns. A blank cell is taken to be one that its file left out."""
    for draft in apps.get_model("game_editor", "GameDraft").objects.all():
        draft.rows_json = [
            {column: cell for column, cell in zip(BLANK_ROW, cells, strict=True) if cell != BLANK_ROW[column]}
            for cells in draft.rows_json
        ]
        draft.save(update_fields=["rows_json"])


class Migration(migrations.Migration):
    replaces = [("editor", "0003_given_cells")]
    dependencies = [("game_editor", "0002_merging_drafts")]

    operations = [migrations.RunPython(keep_given_cells)]
