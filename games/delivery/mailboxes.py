"""Which addresses the site may write to."""

from django.conf import settings

from games.models import User


def site_sends_mail() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def must_confirm(user: User) -> bool:
    """With no mail server nobody can confirm."""
    return user.email_is_unconfirmed and site_sends_mail()


def takes_mail(user: User) -> bool:
    has_address = bool(user.email) and not user.email_is_unconfirmed
    return site_sends_mail() and user.is_active and has_address
