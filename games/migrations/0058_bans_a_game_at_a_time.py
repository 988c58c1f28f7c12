from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0057_search_either_kana")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="withdrawn_up_to",
            field=models.PositiveBigIntegerField(db_index=True, editable=False, null=True),
        ),
    ]
