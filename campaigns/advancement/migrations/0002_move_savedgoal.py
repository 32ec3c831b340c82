"""Hand SavedGoal to the goals app. Its table stays as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("advancement", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("SavedGoal"),
            ]
        ),
    ]
