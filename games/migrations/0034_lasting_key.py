from contextlib import suppress

from django.conf import settings
from django.core import signing
from django.db import migrations, models
from django.utils.crypto import salted_hmac


def keep_the_key(apps, schema_editor):
    if apps.get_model("games", "User").objects.exists():
        key = key_of_the_sessions(apps.get_model("sessions", "Session"))
    else:
        # A new site's database needn't hold SECRET_KEY itself.
        key = salted_hmac("lasting key", "", algorithm="sha256").hexdigest()
    apps.get_model("games", "LastingKey").objects.create(key=key)


def key_of_the_sessions(Session):
    """SECRET_KEY may be set for the first time at this very start, in place of the file's."""
    keys = [settings.SECRET_KEY]
    with suppress(FileNotFoundError):
        keys.append((settings.DATA_DIR / "secret-key").read_text().strip())
    newest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)
    for signed in newest[:100]:
        for key in keys:
            with suppress(signing.BadSignature):
                signing.loads(signed, key=key, salt="django.contrib.sessions.SessionStore")
                return key
    return settings.SECRET_KEY


class Migration(migrations.Migration):
    dependencies = [("games", "0033_sites_and_outages"), ("sessions", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="LastingKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
            ],
        ),
        migrations.RunPython(keep_the_key, migrations.RunPython.noop),
        migrations.AddField(
            model_name="webhook",
            name="is_refusing",
            field=models.BooleanField(default=False),
        ),
    ]
