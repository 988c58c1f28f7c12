import datetime

from django.db import migrations, models

import games.models.keys


def name_the_site(apps, schema_editor):
    apps.get_model("games", "Site").objects.create()


class Migration(migrations.Migration):
    dependencies = [("games", "0032_drawn_choices")]

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=games.models.keys.new_key,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="put_off_by",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AlterField(
            model_name="lobbyline",
            name="topic",
            field=models.CharField(
                blank=True,
                choices=[
                    ("start_missed", "Seats were empty at the start time, so the game waits."),
                    ("start_moved", "The site was down at the start time, which has moved."),
                ],
                max_length=20,
            ),
        ),
        migrations.RunPython(name_the_site, migrations.RunPython.noop),
    ]
