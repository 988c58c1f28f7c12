"""The mail that resets a password."""

from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from games import limits, queue
from games.accounts.confirmations import ask_to_confirm, queue_link
from games.delivery.mailboxes import must_confirm, takes_mail
from games.links import sendable, works_only_here
from games.models import Mail, User
from games.refusals import OverLimit


def ask_for_reset(users: Iterable[User], address: str) -> None:
    """Asking again while one is waiting sends that one sooner."""
    limits.PASSWORD_RESETS.spend(address)
    for user in users:
        if must_confirm(user):
            # Its owner can't sign in to ask for this. A refusal would show that the account exists.
            with suppress(OverLimit):
                ask_to_confirm(user)
        elif takes_mail(user):
            queue_link(user, Mail.RESET)
            queue.send_after_commit("send_mail")


def reset_link(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return settings.SITE_URL + sendable(reverse("password_reset_confirm", args=[uid, token]))


def reset_email(mail: Mail) -> EmailMessage | None:
    """None if the account has been banned, or has changed its address, since it asked."""
    user = mail.user
    if not takes_mail(user) or user.email != mail.address:
        return None
    link = reset_link(user)
    context = {"user": user, "link": link, "only_here": works_only_here(link)}
    subject = render_to_string("mail/reset_subject.txt").strip()
    return EmailMessage(subject, render_to_string("mail/reset.txt", context), to=[mail.address])
