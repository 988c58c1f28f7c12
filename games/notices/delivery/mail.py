"""A notice as an email, and the link in it that stops them."""

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from games.links import is_this_computer, sendable, works_only_here
from games.models import Mail, User
from games.models.lasting_key import lasting_key


def _signer() -> signing.Signer:
    return signing.Signer(key=lasting_key(), salt="unsubscribe", sep=".")


def unsubscriber(token: str) -> User | None:
    try:
        return User.objects.filter(code=_signer().unsign(token)).first()
    except signing.BadSignature:
        return None


def email_for(mail: Mail) -> EmailMessage:
    context: dict[str, object] = {"mail": mail}
    headers = {}
    site = settings.SITE_URL
    # A site on loopback can still be tried out, with a mail catcher on the same computer.
    if not works_only_here(site) or is_this_computer(settings.EMAIL_HOST or "localhost"):
        unsubscribe = reverse("unsubscribe", args=[_signer().sign(mail.user.code)])
        context |= {"site": site, "unsubscribe": site + sendable(unsubscribe)}
        # Mail programs post to this one with no browser, so it can't have a `#`.
        headers = {
            "List-Unsubscribe": f"<{site}{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
    subject = f"{mail.game or mail.group}: {mail.subject}"
    body = render_to_string("notices/mail.txt", context)
    return EmailMessage(subject, body, to=[mail.user.email], headers=headers)
