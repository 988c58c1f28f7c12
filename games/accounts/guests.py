"""Guests: people who play under a name, with a private link in place of a password."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from games import limits
from games.locks import transactions
from games.models import User
from games.models.keys import new_key
from games.names import clean_name
from games.refusals import Code, Refusal

R = TypeVar("R")

BANNED = gettext_noop("The site's operator has banned this account, so it can't sign in or play.")
# In a session: the link's key of the guest who signed in here with an account's password.
FORMER_GUEST = "former_guest"


def create_guest(name: str, is_demo: bool = False) -> User:
    return User.objects.create_user(
        f"guest-{secrets.token_hex(10)}", name=clean_name(name), is_guest=True, is_demo=is_demo
    )


def as_new_guest(name: str, address: str, act: Callable[[User], R]) -> tuple[User, R]:
    """The guest is kept only if what they came to do succeeds."""

    def attempt() -> tuple[User, R]:
        guest = create_guest(name)
        return guest, act(guest)

    limits.SIGN_UPS.spend(address)
    return transactions.write(attempt)


@contextmanager
def naming(user: User, name: str) -> Iterator[None]:
    """Someone with no name yet keeps this one, if what they came to do succeeds."""
    is_unnamed = bool(name) and not user.chosen_name
    if is_unnamed:
        user.name = clean_name(name)
    yield
    if is_unnamed:
        user.save(update_fields=["name"])


def owner_of_link(key: str) -> User:
    owner = User.objects.filter(link_key=key).first() if key.isprintable() else None
    if owner is None:
        raise Refusal(
            Code.LINK_GONE,
            gettext(
                "That isn't a private link of this site, or it has been replaced."
                " Copy it again from “You”, where you are still signed in."
            ),
        )
    if not owner.is_active:
        raise Refusal(Code.ACCOUNT_GONE, gettext(BANNED))
    if not owner.is_guest:
        raise Refusal(
            Code.LINK_GONE,
            gettext(
                "This link's guest has become an account. Sign in with its username and password."
            ),
        )
    return owner


def former_guest(session: SessionBase) -> User | None:
    key = session.get(FORMER_GUEST)
    return User.objects.filter(link_key=key, is_guest=True, is_active=True).first() if key else None


def replace_link(user: User) -> User | None:
    """A new unusable password also ends every session that the old link began."""
    limits.CHANGES.spend(user.pk)
    with transaction.atomic():
        guests = User.objects.filter(is_guest=True).select_for_update(no_key=True)
        guest = guests.filter(pk=user.pk).first()
        if guest:
            guest.link_key = new_key()
            guest.set_unusable_password()
            guest.save(update_fields=["link_key", "password"])
    return guest
