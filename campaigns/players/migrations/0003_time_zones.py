"""Give each account a time zone."""

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('players', '0002_move_tally'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='has_chosen_time_zone',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='user',
            name='time_zone',
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
