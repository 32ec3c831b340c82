"""Hand KeptRoll to the characters app. Its table stays as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("advancement", "0003_refused_rolls")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("KeptRoll")])]
