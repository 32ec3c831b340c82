"""Name the tables after their app and model."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("common", "0003_receipt_claims")]

    operations = [migrations.AlterModelTable("ratelimitcount", None)]
