"""What was meant for one person stops going with their seat, and no seat that is out is open."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q


def keep_with_the_person(apps: Any, _: Any) -> None:
    messages = apps.get_model("games", "Message").objects
    absences = Q(kind="to_mods", text__startswith="V/LA from ")
    messages.filter(Q(is_warning=True) | Q(kind="report") | absences).update(is_personal=True)
    from_mods = messages.filter(kind="from_mods", is_warning=False)
    for seat in apps.get_model("games", "Seat").objects.filter(pk__in=from_mods.values("seat")):
        log = apps.get_model("games", "AuditEntry").objects.filter(seat=seat).order_by("number")
        # Each of a mod's private messages has one entry in the log.
        sent = from_mods.filter(seat=seat).order_by("pk")
        for message, entry in zip(sent, log.filter(act="message"), strict=False):
            if entry.old:
                _address_to_the_asker(message, entry)
            if _was_removed_by_then(seat, log, entry):
                message.is_personal = True
            message.save(update_fields=["tenure", "is_personal"])


def _address_to_the_asker(answer: Any, entry: Any) -> None:
    """Which question it answered wasn't stored, so it is taken to be the last one before it."""
    questions = answer.seat.messages.exclude(kind="from_mods").filter(pk__lt=answer.pk)
    question = questions.order_by("pk").last()
    if question and (question.is_personal or question.tenure != answer.tenure):
        answer.is_personal = True
        answer.tenure = question.tenure
        entry.tenure = question.tenure
        entry.save(update_fields=["tenure"])


def _was_removed_by_then(seat: Any, log: Any, entry: Any) -> bool:
    warnings = log.filter(act="warn", tenure=entry.tenure, number__lt=entry.number)
    openings = seat.game.posts.filter(topic="seat_open", created_at__lt=entry.created_at)
    forced = {"seat": seat.number, "tenure": entry.tenure, "why": "forced"}
    return warnings.count() >= 2 or forced in list(openings.values_list("data", flat=True))


def close_the_seats_that_are_out(apps: Any, _: Any) -> None:
    out = apps.get_model("games", "Seat").objects.filter(out_since_post__isnull=False)
    apps.get_model("games", "Invitation").objects.filter(seat__in=out).delete()
    out.exclude(opened="").update(opened="", open_until=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0035_entered_votes")]

    operations = [
        migrations.AddField(
            model_name="message",
            name="is_personal",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(model_name="auditentry", name="act", field=models.CharField(choices=[("override", "Override vote"),("open_seat", "Open seat"),("keep_player", "Close seat"),("invite", "Invite to seat"),("replace", "Replace player"),("rename", "Rename"),("modkill", "Modkill"),("prod", "Prod"),("warn", "Warn"),("pause", "Pause"),("resume", "Resume"),("resume_by_majority", "Resumed by a majority of the players"),("resume_by_timer", "Resumed after a week's pause"),("move_deadline", "Move deadline"),("death_scene", "Death scene"),("enter_choices", "Enter choices"),("end_phase", "End phase"),("abandon", "Abandon game"),("post", "Post"),("pin", "Pin"),("hide", "Hide post"),("unhide", "Show post"),("message", "Private message"),("answer", "Answer"),("close_message", "Close message"),("invite_mod", "Invite mod"),("graveyard_guest", "Graveyard guest"),("revoke_links", "Revoke links"),("seat_links", "Seat links"),("new_seat_link", "Replace seat link"),("appoint", "Appoint mod"),("step_down", "Step down"),("dismiss", "Dismiss mod"),("banned", "Mod banned from the site"),("account_deleted", "Mod's account deleted"),], max_length=40),),
        migrations.RunPython(keep_with_the_person, migrations.RunPython.noop),
        migrations.RunPython(close_the_seats_that_are_out, migrations.RunPython.noop),
    ]
