from django.db import migrations

from campaigns.common.json_field import OrderedJSONField


class Migration(migrations.Migration):
    dependencies = [("approvals", "0006_own_names")]

    operations = [migrations.AddField("proposal", "workings", OrderedJSONField(default=dict, blank=True))]
