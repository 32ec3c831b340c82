"""Let the outbox hold password resets."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('notices', '0002_plain_field_names'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='message',
            name='one_receiver_a_message',
        ),
        migrations.AddField(
            model_name='message',
            name='password_reset_for',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name='message',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('notice__isnull', False), ('password_reset_for', None), ('webhook', None)), models.Q(('notice', None), ('password_reset_for', None), ('webhook__isnull', False)), models.Q(('notice', None), ('password_reset_for__isnull', False), ('webhook', None)), _connector='OR'), name='one_receiver_a_message'),
        ),
    ]
