"""Turn the last two reasons that the site stored as English into keys."""

from django.db import migrations

CAUSES = {"The mod has gone quiet.": "lead_quiet", "Followed the mod's link.": "by_link"}


def convert(apps, schema_editor):
    entries = apps.get_model("games", "AuditEntry").objects.using(schema_editor.connection.alias)
    for words, cause in CAUSES.items():
        entries.filter(reason=words).update(reason="", cause=cause)


class Migration(migrations.Migration):
    dependencies = [("games", "0055_languages_in_use")]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
