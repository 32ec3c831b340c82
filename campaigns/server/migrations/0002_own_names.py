"""Name the tables after their app and model."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("server", "0001_initial")]

    operations = [migrations.AlterModelTable("probe", None), migrations.AlterModelTable("secretkey", None)]
