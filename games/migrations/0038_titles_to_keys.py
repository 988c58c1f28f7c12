"""Turn roles' titles, the site's own reasons and dates of absence into keys and numbers.

The words are spelled out here as they were stored, so that rewording a page can't change this.
"""

import re
from contextlib import suppress
from datetime import date
from importlib import import_module

from django.db import migrations, models

earlier = import_module("games.migrations.0010_words_to_keys")

ROLES = earlier.ROLES | {"doctor": "doctor", "hunter": "hunter", "Cupid": "cupid", None: None}
CAUSES = {
    "Overdue.": "overdue",
    "By the site's operator.": "operator",
    "The lead mod has gone.": "lead_gone",
    "Its only mod has gone.": "only_mod_gone",
    "Its one device has left the site.": "device_gone",
    "A majority of the players asked.": "majority",
    "A pause lasts a week at most.": "long_pause",
}
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
DAY = rf"[1-9][0-9]? (?:{'|'.join(MONTHS)})"


def replace_role(data):
    data["role_key"] = ROLES[data.pop("role")]


def convert_news(event):
    data = event.data
    if event.kind == "welcome":
        data.setdefault("roles", ["cop"] * data["cops"])
    elif event.kind == "overview":
        for row in data["rows"]:
            replace_role(row)
            row.setdefault("roles", {"cop": row["cop"]})
    else:
        replace_role(data)


def convert_flips(post):
    for death in post.data["deaths"]:
        replace_role(death)


def convert_reason(post):
    if post.data.get("reason") in CAUSES:
        post.data["cause"] = CAUSES[post.data.pop("reason")]


def dates_called(words, years):
    day, month = words.split()
    for year in years:
        try:
            yield date(year, MONTHS.index(month) + 1, int(day))
        except ValueError:  # 29 February
            continue


def dates_of(words, filed):
    """No year was stored. The last day hadn't passed, in some time zone, when it was filed."""
    first_words, last_words = words.split(" to ")
    years = range(filed.year - 8, filed.year + 9)
    last = min(day for day in dates_called(last_words, years) if (filed - day).days <= 1)
    first = min(dates_called(first_words, years), key=lambda day: abs(last - day))
    return {"first": first.isoformat(), "last": last.isoformat()}


def convert_absence(post):
    post.data |= dates_of(post.data.pop("dates"), post.created_at.date())


def convert_private_absence(message):
    if found := re.fullmatch(rf"V/LA from ({DAY} to {DAY})\.", message.text):
        with suppress(ValueError):  # a player typed it, with a day that doesn't exist
            message.away = dates_of(found[1], message.created_at.date())
            message.text = ""


def convert(apps, schema_editor):
    def rows(model, **conditions):
        return apps.get_model("games", model).objects.filter(**conditions)

    kinds = ["welcome", "odds", "out", "overview"]
    news = rows("Event", game__variant_key="superposition", kind__in=kinds)
    earlier.rewrite(news, convert_news, "data")
    flips = [f"superposition/{kind}" for kind in ("morning", "death_scene", "modkill")]
    earlier.rewrite(rows("Post", topic__in=flips), convert_flips, "data")
    earlier.rewrite(rows("Post", topic__in=["closing", "resumed"]), convert_reason, "data")
    earlier.rewrite(rows("Post", topic="away"), convert_absence, "data")
    private = rows("Message", kind="to_mods", text__startswith="V/LA from ")
    earlier.rewrite(private, convert_private_absence, "away", "text")
    for words, cause in CAUSES.items():
        rows("AuditEntry", reason=words).update(reason="", cause=cause)


class Migration(migrations.Migration):
    dependencies = [("games", "0037_plain_seat_names")]

    operations = [
        migrations.AddField(
            model_name="auditentry",
            name="cause",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
        migrations.AddField(model_name="message", name="away", field=models.JSONField(null=True)),
        migrations.RunPython(convert, migrations.RunPython.noop),
    ]
