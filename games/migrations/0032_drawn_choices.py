from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0031_outage_debts")]

    operations = [
        migrations.AddField(
            model_name="submission",
            name="drawn",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
