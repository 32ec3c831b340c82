"""Hand Tally to the common app. Its table stays as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("Tally"),
            ]
        ),
    ]
