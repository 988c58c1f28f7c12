"""Confirming an email address, by a link that is sent to it."""

from datetime import timedelta
from enum import StrEnum, auto

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from games import limits
from games.delivery.mailboxes import must_confirm
from games.links import sendable, works_only_here
from games.models import Mail, User

LINK_LASTS = timedelta(days=3)


class Link(StrEnum):
    GOOD = auto()
    USED = auto()
    EXPIRED = auto()
    UNKNOWN = auto()  # damaged, or for an address that the account no longer has


def ask_to_confirm(user: User) -> None:
    """The sweep sends it, so a slow mail server holds up no sign-up."""
    limits.CONFIRMATIONS.spend(user.pk)
    # Or many accounts could fill one stranger's inbox.
    mailbox = salted_hmac("mailbox", user.email.lower(), algorithm="sha256").hexdigest()[:32]
    limits.CONFIRMATIONS_TO_ONE.spend(mailbox)
    queue_link(user, Mail.CONFIRMATION)


def queue_link(user: User, kind: str) -> None:
    """A new row, as an old one is deleted when its sending ends, which may be right now."""
    Mail.objects.filter(user=user, kind=kind).delete()
    fresh = {"address": user.email, "due_at": timezone.now()}
    Mail.objects.get_or_create(user=user, kind=kind, defaults=fresh)


def confirmation_email(mail: Mail) -> EmailMessage | None:
    """None if the account has since been banned, or has confirmed or changed its address."""
    user = mail.user
    if not (user.is_active and must_confirm(user)) or user.email.lower() != mail.address.lower():
        return None
    path = reverse("confirm-email", args=[_signer(user).sign(user.code)])
    # It may go to a stranger, so it holds nothing that the account's owner typed.
    link = settings.SITE_URL + sendable(path)
    context = {"link": link, "days": LINK_LASTS.days, "only_here": works_only_here(link)}
    body = render_to_string("mail/confirm.txt", context)
    return EmailMessage(gettext("Confirm your address for Quantum Mafia"), body, to=[mail.address])


def read_link(token: str) -> tuple[Link, User | None]:
    code = token.partition(".")[0]
    user = User.objects.filter(code=code, is_active=True).first() if code.isprintable() else None
    if user is None:
        return Link.UNKNOWN, None
    try:
        _signer(user).unsign(token, max_age=LINK_LASTS)
        link = Link.GOOD
    except signing.SignatureExpired:
        link = Link.EXPIRED
    except signing.BadSignature:
        return Link.UNKNOWN, None
    return link if user.email_is_unconfirmed else Link.USED, user


def confirm(user: User) -> bool:
    """False if the address has changed since `user` was read."""
    return bool(User.objects.filter(pk=user.pk, email=user.email).update(unconfirmed_email=""))


def _signer(user: User) -> signing.TimestampSigner:
    """The address is in the signature and not in the link."""
    return signing.TimestampSigner(salt=f"confirm-email:{user.email.lower()}", sep=".")
