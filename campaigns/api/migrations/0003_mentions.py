from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("api", "0002_plain_field_names"), ("characters", "0001_initial"), ("common", "0005_one_receipt")]

    operations = [
        migrations.CreateModel(
            "Mention",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("receipt", models.ForeignKey("common.receipt", models.DO_NOTHING, related_name="mentions")),
                ("character", models.ForeignKey("characters.character", models.PROTECT, null=True, related_name="+")),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")),
            ],
        ),
    ]
