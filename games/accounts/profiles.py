"""Opening an account, and changing its name, its address and what it is told."""

from collections.abc import Collection

from django.db import IntegrityError, transaction
from django.utils.translation import gettext, gettext_noop

from games import limits
from games.faces import Face
from games.models import User
from games.notices.reads.preferences import CHANNELS, KINDS
from games.refusals import Code, Refusal

USERNAME_TAKEN = gettext_noop("A user with that username already exists.")
_EVERY_NOTICE = [f"{channel}:{kind}" for kind in KINDS for channel in CHANNELS]


def open_account(user: User, address: str) -> None:
    """`user` has a username and a password, and is new or was a guest until now."""
    limits.SIGN_UPS.spend(address)
    user.unconfirmed_email = user.email
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # taken since it was checked
        raise Refusal(Code.NAME_TAKEN, gettext(USERNAME_TAKEN)) from None


def save_profile(user: User, wanted: Collection[str]) -> bool:
    """`user` has the new name and address. `wanted` has keys such as "email:mention".

    Returns whether the address is another than before.
    """
    limits.CHANGES.spend(user.pk)
    user.muted = [key for key in _EVERY_NOTICE if key not in wanted]
    with transaction.atomic():
        stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
        is_new = user.email.lower() != stored.email.lower()
        user.unconfirmed_email = user.email if is_new else stored.unconfirmed_email
        user.save(update_fields=["name", "email", "unconfirmed_email", "muted"])
    return is_new


def choose_face(user: User, face: Face) -> None:
    limits.CHANGES.spend(user.pk)
    user.face_key = face.key
    user.save(update_fields=["face_key"])
