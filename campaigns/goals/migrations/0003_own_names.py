"""Name the tables after their app and model."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("goals", "0002_lasting_goals")]

    operations = [migrations.AlterModelTable("savedgoal", None)]
