from django.db import migrations

from campaigns.campaign.folded_text import FoldedField, fold_stored_rows


class Migration(migrations.Migration):

    dependencies = [
        ('characters', '0020_number_namesakes'),
    ]

    operations = [
        migrations.AddField(
            model_name='character',
            name='folded_description',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='character',
            name='folded_gm_notes',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='character',
            name='folded_name',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='character',
            name='folded_notes',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='character',
            name='folded_texts',
            field=FoldedField(),
        ),
        migrations.RunPython(fold_stored_rows('characters.Character'), migrations.RunPython.noop),
    ]
