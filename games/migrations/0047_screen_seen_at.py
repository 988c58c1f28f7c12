from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0046_the_board'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='screen_seen_at',
            field=models.DateTimeField(null=True),
        ),
    ]
