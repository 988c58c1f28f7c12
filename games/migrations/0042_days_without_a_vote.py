from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0041_accounts_being_deleted")]

    operations = [
        migrations.AddField(
            model_name="phase",
            name="has_vote",
            field=models.BooleanField(db_default=True, default=True),
        ),
    ]
