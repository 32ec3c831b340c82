from django.core.management import call_command
from django.db import migrations, models


def create_cache_table(apps: object, schema_editor: object) -> None:
    call_command("createcachetable", "levelbook_cache")


class Migration(migrations.Migration):
    replaces = [("levelbook", "0001_initial")]
    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Probe',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('filler', models.BinaryField()),
            ],
            options={'db_table': 'levelbook_probe'},
        ),
        migrations.CreateModel(
            name='SecretKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('value', models.TextField()),
            ],
            options={'db_table': 'levelbook_secretkey'},
        ),
        migrations.RunPython(create_cache_table),
    ]
