"""Finding what is due in the database. The same sweeps run in both ways of running the site."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games import queue
from games.accounts.leaving import departing
from games.groups.jobs import sweep_reminders
from games.jobs import outages
from games.jobs.cleaning import clean_up
from games.jobs.estimates import EstimateChannel
from games.jobs.renderings import render_old_posts
from games.jobs.webhooks import DiscordChannel, forget_finished_webhooks
from games.models import Game
from games.models.site import Receipt
from games.notices.jobs.mail import MailChannel
from games.notices.jobs.push import PushChannel

CLAIM = timedelta(seconds=10)  # a task that is lost is sent again after this
_BATCH = 1000


def sweep_games() -> None:
    now = timezone.now()
    if settings.PRODUCTION:
        outages.note_alive(outages.SWEEP, now)
    if outages.site_is_down():
        return
    due = Game.objects.filter(Q(claimed_until=None) | Q(claimed_until__lte=now), wake_at__lte=now)
    for game_id in list(due.order_by("wake_at").values_list("pk", flat=True)[:_BATCH]):
        # Whichever sweep's update lands sends the task, so a second beat does no harm.
        claimed = due.filter(pk=game_id).update(claimed_until=timezone.now() + CLAIM)
        if claimed and not queue.send("run_timers", game_id):
            return


def sweep_mail() -> None:
    MailChannel().send_what_is_due()


def sweep_pushes() -> None:
    PushChannel().send_what_is_due()


def sweep_webhooks() -> None:
    DiscordChannel().send_what_is_due()


def sweep_estimates() -> None:
    EstimateChannel().send_what_is_due()


def sweep_departures() -> None:
    """Those that were interrupted, or wait for a game. One that is going on comes to no harm."""
    for user_id in departing().values_list("pk", flat=True):
        queue.send("finish_departure", user_id)


def forget_answers() -> None:
    now = timezone.now()
    Receipt.objects.filter(created_at__lte=now - Receipt.KEPT).delete()
    old = Receipt.objects.filter(created_at__lte=now - Receipt.ANSWER_KEPT)
    old.exclude(answer="").update(answer="")


SWEEPS: dict[Callable[[], None], float] = {
    sweep_games: settings.SWEEP_SECONDS,
    sweep_mail: 5,
    sweep_estimates: 1,
    sweep_pushes: 1,
    sweep_webhooks: 2,
    forget_finished_webhooks: 60,
    forget_answers: 60,
    sweep_departures: 60,
    sweep_reminders: 30,
    render_old_posts: 10,
    clean_up: 3600,
}
"""Each sweep, and the seconds between its runs."""
