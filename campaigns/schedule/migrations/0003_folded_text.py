from django.db import migrations

from campaigns.campaign.folded_text import FoldedField, fold_stored_rows


class Migration(migrations.Migration):

    dependencies = [
        ('schedule', '0002_calendar_feeds'),
    ]

    operations = [
        migrations.AddField(
            model_name='plannedgamesession',
            name='folded_gm_notes',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='plannedgamesession',
            name='folded_pitch',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='plannedgamesession',
            name='folded_title',
            field=FoldedField(),
        ),
        migrations.RunPython(fold_stored_rows('schedule.PlannedGameSession'), migrations.RunPython.noop),
    ]
