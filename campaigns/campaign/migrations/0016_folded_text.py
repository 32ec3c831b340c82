from django.db import migrations

from campaigns.campaign.folded_text import FoldedField, fold_stored_rows


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0015_recollections'),
    ]

    operations = [
        migrations.AddField(
            model_name='gamesession',
            name='folded_gm_notes',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='folded_recap',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='folded_title',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='recollection',
            name='folded_text',
            field=FoldedField(),
        ),
        migrations.RunPython(fold_stored_rows('campaign.GameSession'), migrations.RunPython.noop),
        migrations.RunPython(fold_stored_rows('campaign.Recollection'), migrations.RunPython.noop),
    ]
