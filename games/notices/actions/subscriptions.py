"""Turning Web Push on and off for one browser."""

from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext

from engine.fields import Json
from games import limits
from games.delivery.outgoing import is_allowed
from games.models import PushSubscription, User
from games.refusals import Code, Refusal

MOST_DEVICES = 10
_LONGEST_ENDPOINT = 2000
_AUTH_BYTES = 16
_POINT_BYTES = 65


def subscribe(user: User, session_key: str, endpoint: str, p256dh: str, auth: str) -> bool:
    """True if the site didn't have it. A browser is one person's: whoever asked last."""
    limits.CHANGES.spend(user.pk)
    _check_endpoint(endpoint)
    fields = {"user": user, "session_id": session_key, "endpoint": endpoint}
    fields |= _checked_keys(p256dh, auth)
    try:
        with transaction.atomic():
            # Locked, so that two tabs take turns and a sign-out waits.
            if not Session.objects.select_for_update().filter(pk=session_key).exists():
                raise Refusal(
                    Code.STALE, gettext("You have been signed out. Sign in and try again.")
                )
            if PushSubscription.objects.filter(**fields).exists():
                return False
            PushSubscription.objects.filter(Q(endpoint=endpoint) | Q(session=session_key)).delete()
            PushSubscription.objects.create(**fields)
    except IntegrityError:
        raise Refusal(
            Code.STALE, gettext("This browser was being set up elsewhere. Try again.")
        ) from None
    for oldest in user.push_subscriptions.order_by("-pk")[MOST_DEVICES:]:
        oldest.delete()
    return True


def unsubscribe(user: User, session_key: str) -> None:
    limits.CHANGES.spend(user.pk)
    user.push_subscriptions.filter(session=session_key).delete()


def exported(user: User) -> list[Json]:
    """Without addresses and keys, which are a way to reach the device."""
    return [
        {"service": urlsplit(each.endpoint).hostname, "created_at": each.created_at}
        for each in user.push_subscriptions.order_by("pk")
    ]


def _check_endpoint(endpoint: str) -> None:
    is_plain = endpoint.isascii() and endpoint.isprintable() and " " not in endpoint
    if not is_plain or not 0 < len(endpoint) <= _LONGEST_ENDPOINT:
        raise Refusal(Code.INVALID, gettext("That isn't the address of a push subscription."))
    if not is_allowed(endpoint, settings.PUSH_HOSTS):
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext(
                "This site doesn't send to this browser's push service."
                " Use another browser, or ask the site's operator to allow it."
            ),
        )


def _checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    damaged = Refusal(Code.INVALID, gettext("The keys of that push subscription are damaged."))
    try:
        point = urlsafe_base64_decode(p256dh)
        secret = urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise damaged from None
    if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
        raise damaged
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
