from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0042_days_without_a_vote'),
    ]

    operations = [
        migrations.AlterField(
            model_name='game',
            name='mode',
            field=models.CharField(choices=[('own_devices', "On everyone's own device"), ('one_device', 'On one device, passed round'), ('mod_run', 'Run it myself'), ('party', 'A party')], default='own_devices', max_length=12),
        ),
    ]
