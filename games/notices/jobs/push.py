"""Web Push as a channel."""

from datetime import timedelta
from functools import partial

from django.contrib.auth import HASH_SESSION_KEY
from django.db.models import QuerySet
from django.utils import timezone

from games.delivery.outgoing import Answer, Result
from games.jobs.channel import Channel, Request
from games.jobs.retries import BackOff
from games.languages import worded
from games.models import Push, PushSubscription
from games.models.sessions import LastingSessionStore
from games.notices.delivery.push import message
from games.notices.delivery.push.waiting import is_wanted
from games.notices.reads.preferences import reader_wording


class PushChannel(Channel):
    name = "push"
    back_off = BackOff(30)
    most_failures = 8
    at_once = 20

    def waiting(self) -> QuerySet[Push]:
        pushes = Push.objects.filter(subscription__in=PushSubscription.objects.all())
        pushes = pushes.select_related(
            "notice__game", "notice__group", "subscription__user", "subscription__session"
        )
        return pushes.order_by("failures", "notice_id")

    def prepare(self, push: Push) -> Request | Answer:
        if not _is_signed_in(push.subscription):
            return Answer(Result.GONE)
        notice = push.notice
        life = message.life_left(notice)
        if notice.is_read or not is_wanted(push.subscription.user, notice) or life <= timedelta():
            return Answer(Result.NEEDLESS)
        with worded(reader_wording(push.subscription.user, notice.game)):
            body = message.content(push)
        return partial(message.send, push.subscription, body, life)

    def settle(self, push: Push, answer: Answer) -> None:
        if answer.result in (Result.GONE, Result.NOT_ALLOWED):
            PushSubscription.objects.filter(pk=push.subscription_id).delete()
        else:
            push.delete()


def _is_signed_in(subscription: PushSubscription) -> bool:
    """A new password or private link ends other sign-ins, but leaves their rows."""
    session = subscription.session
    proof = LastingSessionStore().decode(session.session_data).get(HASH_SESSION_KEY)
    is_current = proof == subscription.user.get_session_auth_hash()
    return is_current and session.expire_date > timezone.now()
