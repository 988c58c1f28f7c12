from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the rows' changes, as PostgreSQL alters no table with checks still pending.
    dependencies = [("games", "0052_chains_to_groups")]

    operations = [
        migrations.RemoveField(model_name="game", name="rematch"),
        migrations.RemoveField(model_name="game", name="rematch_key"),
    ]
