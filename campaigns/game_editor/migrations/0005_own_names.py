"""Name the tables after their app and model."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game_editor", "0004_commented_text")]

    operations = [
        migrations.AlterModelTable("commentedtext", None),
        migrations.AlterModelTable("gamedraft", None),
        migrations.AlterModelTable("gamerename", None),
    ]
