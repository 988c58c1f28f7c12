from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0044_guesses'),
    ]

    operations = [
        migrations.AddField(
            model_name='submission',
            name='declined',
            field=models.JSONField(db_default=[], default=list),
        ),
    ]
