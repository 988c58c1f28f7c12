from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0036_personal_messages")]

    operations = [
        migrations.RenameField("seat", "by_proxy", "is_name_only"),
        migrations.RenameField("seat", "keeper", "device_owner"),
        migrations.AlterField(
            "seat",
            "device_owner",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="device_seats"
            ),
        ),
    ]
