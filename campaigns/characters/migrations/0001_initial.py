import campaigns.common.json_field
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaign', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=80)),
                ('status', models.CharField(choices=[('new', 'Not yet accepted'), ('active', 'Active'), ('retired', 'Retired')], default='new', max_length=10)),
                ('start_json', campaigns.common.json_field.OrderedJSONField(verbose_name='starting sheet')),
                ('sheet_json', campaigns.common.json_field.OrderedJSONField(verbose_name='sheet')),
                ('entry_count', models.PositiveIntegerField(default=0)),
                ('description', models.TextField(blank=True)),
                ('notes', models.TextField(blank=True)),
                ('gm_notes', models.TextField(blank=True, verbose_name="GM's private notes")),
                ('is_private', models.BooleanField(default=False)),
                ('marks', campaigns.common.json_field.OrderedJSONField(default=dict)),
                ('portrait_version', models.CharField(blank=True, max_length=8)),
                ('imported_rules', campaigns.common.json_field.OrderedJSONField(blank=True, default=list)),
                ('key', models.UUIDField(default=uuid.uuid4)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='characters', to='campaign.campaign')),
                ('game_sessions', models.ManyToManyField(blank=True, related_name='characters', to='campaign.gamesession')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='characters', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Portrait',
            fields=[
                ('character', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='characters.character')),
                ('webp', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('steps', campaigns.common.json_field.OrderedJSONField()),
                ('undo', campaigns.common.json_field.OrderedJSONField(default=list)),
                ('is_close_out', models.BooleanField(default=False)),
                ('sheet_json', campaigns.common.json_field.OrderedJSONField(verbose_name='sheet after')),
                ('telling', campaigns.common.json_field.OrderedJSONField()),
                ('moves', models.JSONField(default=dict)),
                ('kinds', models.JSONField(default=dict)),
                ('milestone', models.TextField(blank=True)),
                ('dice', models.CharField(blank=True, choices=[('site', 'Rolled by the site'), ('real', 'Real dice, typed in'), ('file', 'Dice as the file gives them')], max_length=4)),
                ('is_quiet', models.BooleanField(default=False)),
                ('is_reveal', models.BooleanField(default=False)),
                ('by_gm', models.BooleanField(verbose_name='made as GM')),
                ('story', models.TextField(blank=True)),
                ('story_edited', models.BooleanField(default=False)),
                ('hearsay', campaigns.common.json_field.OrderedJSONField(blank=True, null=True)),
                ('key', models.UUIDField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('approver', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='campaign.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='characters.character')),
                ('game_session', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='entries', to='campaign.gamesession')),
                ('house_rules', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaign.houserulesversion')),
                ('undone_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='characters.entry')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_character_a_key'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'created_at', 'id'], name='feed'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('character', 'number'), name='one_entry_a_number'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('character', 'key'), name='one_entry_a_key'),
        ),
    ]
