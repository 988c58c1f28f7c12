from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0034_lasting_key")]

    operations = [
        migrations.AddField(
            model_name="phase",
            name="entered_votes",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
