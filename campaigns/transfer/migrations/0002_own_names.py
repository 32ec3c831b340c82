"""Name the tables after their app and model."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("transfer", "0001_initial")]

    operations = [migrations.AlterModelTable("sharelink", None)]
