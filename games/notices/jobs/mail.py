"""Email as a channel: notices, password resets and requests to confirm an address."""

from functools import partial
from smtplib import SMTPException

from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.confirmations import confirmation_email
from games.accounts.resets import reset_email
from games.delivery.outgoing import Answer, Result
from games.jobs.channel import Channel, Request
from games.jobs.retries import BackOff
from games.languages import worded
from games.models import Mail
from games.notices.delivery.mail import email_for
from games.notices.reads.preferences import reader_wording, wants_email
from games.notices.reads.topics import TIME_KIND


class MailChannel(Channel):
    name = "mail"
    back_off = BackOff(60)
    most_failures = 8

    def waiting(self) -> QuerySet[Mail]:
        # Notices last, as someone is waiting for each of the others.
        mails = Mail.objects.alias(is_notice=~Q(subject="")).select_related("user", "game", "group")
        return mails.order_by("is_notice", "due_at", "pk")

    def prepare(self, mail: Mail) -> Request | Answer:
        with worded(reader_wording(mail.user, mail.game)):
            email = _email(mail)
        return partial(_send, email) if email else Answer(Result.NEEDLESS)


def _email(mail: Mail) -> EmailMessage | None:
    if mail.kind == Mail.RESET:
        return reset_email(mail)
    if mail.kind == Mail.CONFIRMATION:
        return confirmation_email(mail)
    is_wanted = wants_email(mail.user, mail.kind) and not _is_too_late(mail)
    return email_for(mail) if is_wanted else None


def _is_too_late(mail: Mail) -> bool:
    """Word of a group's next game may have waited for the mail server, or on a held site."""
    time = mail.group.next_game_at if mail.group and mail.kind == TIME_KIND else None
    return time is not None and time <= timezone.now()


def _send(email: EmailMessage) -> Answer:
    try:
        email.send()
    except (SMTPException, OSError, ValueError) as error:  # its text may quote the address
        return Answer(Result.FAILED, reason=type(error).__name__)
    return Answer(Result.SENT)
