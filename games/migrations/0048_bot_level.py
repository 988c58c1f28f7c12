from django.db import migrations, models


def keep_the_bots_of_games_in_play(apps, schema_editor):
    """Their people chose the set-up, and have read the table, with those bots in it."""
    apps.get_model('games', 'Game').objects.filter(status='playing').update(bot_level='steady')


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0047_screen_seen_at'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='bot_level',
            field=models.CharField(choices=[('sharp', 'Sharp'), ('steady', 'Steady')], db_default='sharp', default='sharp', max_length=10),
        ),
        migrations.RunPython(keep_the_bots_of_games_in_play, migrations.RunPython.noop),
    ]
