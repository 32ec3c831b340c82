from django.conf import settings
from django.db import migrations, models

from campaigns.common.json_field import OrderedJSONField


class Migration(migrations.Migration):
    dependencies = [("common", "0004_own_names"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.RenameModel("FormReceipt", "Receipt"),
        migrations.AlterField("receipt", "expires_at", models.DateTimeField(db_index=True, null=True)),
        migrations.AlterField("receipt", "browser_digest", models.CharField(blank=True, max_length=64)),
        migrations.AlterField("receipt", "has_key", models.BooleanField(default=False)),
        migrations.AddField("receipt", "request_digest", models.CharField(blank=True, max_length=64)),
        migrations.AddField("receipt", "answer", OrderedJSONField(default=dict)),
        migrations.AddField(
            "receipt",
            "user",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"),
        ),
    ]
