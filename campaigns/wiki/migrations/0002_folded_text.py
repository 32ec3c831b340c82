from django.db import migrations

from campaigns.campaign.folded_text import FoldedField, fold_stored_rows


class Migration(migrations.Migration):

    dependencies = [
        ('wiki', '0001_pages'),
    ]

    operations = [
        migrations.AddField(
            model_name='page',
            name='folded_secret_text',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='page',
            name='folded_tags',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='page',
            name='folded_text',
            field=FoldedField(),
        ),
        migrations.AddField(
            model_name='page',
            name='folded_title',
            field=FoldedField(),
        ),
        migrations.RunPython(fold_stored_rows('wiki.Page'), migrations.RunPython.noop),
    ]
