"""Three tables of mail become one, and claims on rows give way to leases on jobs."""

from typing import Any

from django.db import migrations, models


def gather_the_mail(apps: Any, _: Any) -> None:
    mails = apps.get_model("games", "Mail").objects
    for table, kind in (("ResetMail", "reset"), ("ConfirmationMail", "confirm")):
        for old in apps.get_model("games", table).objects.order_by("pk"):
            mails.create(
                user_id=old.user_id,
                kind=kind,
                address=old.address,
                due_at=old.due_at,
                failures=old.attempts,
            )


def note_what_is_built(apps: Any, _: Any) -> None:
    apps.get_model("games", "StoredReplay").objects.filter(stage="done").update(is_built=True)


def forget_the_push_sender(apps: Any, _: Any) -> None:
    apps.get_model("games", "Pulse").objects.filter(part="push sender").delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0038_titles_to_keys")]

    operations = [
        migrations.RenameField("push", "attempts", "failures"),
        migrations.RemoveField("webhook", "claimed_until"),
        migrations.AddField("estimate", "failures", models.PositiveSmallIntegerField(default=0)),
        migrations.RemoveConstraint("storedreplay", "one_game_and_one_upload_at_a_time"),
        migrations.RemoveField("storedreplay", "claimed_until"),
        migrations.AddField("storedreplay", "is_built", models.BooleanField(default=False)),
        migrations.RunPython(note_what_is_built, migrations.RunPython.noop),
        migrations.RemoveField("storedreplay", "stage"),
        migrations.RenameField("mail", "attempts", "failures"),
        migrations.AddField("mail", "address", models.EmailField(blank=True, max_length=254)),
        migrations.AlterField("mail", "subject", models.CharField(blank=True, max_length=200)),
        migrations.AlterField(
            "mail",
            "game",
            models.ForeignKey("games.game", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.AddConstraint(
            "mail",
            models.UniqueConstraint(
                fields=["user", "kind"], condition=models.Q(game=None), name="one_link_of_a_kind"
            ),
        ),
        # Last, as PostgreSQL alters no table whose new rows are still to be checked.
        migrations.RunPython(gather_the_mail, migrations.RunPython.noop),
        migrations.DeleteModel("ResetMail"),
        migrations.DeleteModel("ConfirmationMail"),
        migrations.RunPython(forget_the_push_sender, migrations.RunPython.noop),
    ]
