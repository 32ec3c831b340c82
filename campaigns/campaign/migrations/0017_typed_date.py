from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0016_folded_text")]

    operations = [
        migrations.AddField(
            model_name="gamesession", name="typed_date", field=models.DateField(blank=True, null=True)
        ),
    ]
