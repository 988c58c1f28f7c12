"""The key pair by which push services know this site (VAPID, RFC 8292).

A browser's subscription is bound to it, so it is derived from the lasting key.
"""

import time
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from games.models.lasting_key import lasting_key

_HOUR = 3600


@lru_cache(maxsize=1)
def _private_key(secret: str) -> ec.EllipticCurvePrivateKey:
    digest = salted_hmac("web push", "", secret, algorithm="sha256").digest()
    # From 1 to 2^255, which is below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())


def public_key() -> str:
    """In the form that `pushManager.subscribe` takes."""
    key = _private_key(lasting_key()).public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(endpoint: str) -> dict[str, str]:
    """The header for one service. It is signed once an hour, not for each push."""
    service = f"https://{urlsplit(endpoint).netloc}"
    return _signed(lasting_key(), service, int(time.time()) // _HOUR)


@lru_cache(maxsize=100)
def _signed(secret: str, service: str, hour: int) -> dict[str, str]:
    # Apple wants a way to reach the sender. The library's check of it refuses some real hosts.
    contact = f"https://{urlsplit(settings.SITE_URL).hostname}"
    signer = Vapid(_private_key(secret), conf={"no-strict": True})
    return dict(signer.sign({"aud": service, "sub": contact, "exp": (hour + 12) * _HOUR}))
