import campaigns.common.json_field
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='SavedGoal',
            fields=[
                ('character', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='goal', serialize=False, to='characters.character')),
                ('json', campaigns.common.json_field.OrderedJSONField(verbose_name='goal')),
                ('first_length', models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='KeptRoll',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('occasion', models.CharField(max_length=80)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='kept_rolls', to='characters.character')),
                ('entry', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='kept_roll', to='characters.entry')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('character', 'occasion'), name='one_roll_an_occasion')],
            },
        ),
    ]
