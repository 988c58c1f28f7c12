"""Reading settings from the environment. A bad one stops the start, and is named."""

import os
import re
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from games.links import is_this_computer

# A mail server on one of these says nothing until TLS has begun.
_TLS_MAIL_PORTS = (465, 2465)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, low: int, high: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit() and low <= int(value) <= high):
        raise ImproperlyConfigured(f"{name} must be a number from {low} to {high}, not {value!r}")
    return int(value)


def url(name: str, *schemes: str) -> str:
    """The value isn't repeated in the error, as it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(f"{name} isn't a valid URL") from None
    if value and parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {':// or '.join(schemes)}://")
    return value


def hosts(name: str, default: str) -> list[str]:
    """Separated by commas or spaces. "none" is the empty list, as an empty value is the default."""
    listed = text(name, default).lower().replace(",", " ").split()
    for host in listed:
        if not re.fullmatch(r"\.?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", host):
            raise ImproperlyConfigured(
                f"{name} must list hosts, like one.example,.two.example, not {host!r}"
            )
    return [] if listed == ["none"] else [host.removesuffix(":443") for host in listed]


def mail_settings(mail_url: str) -> dict[str, Any]:
    """django-environ reads smtps:// as STARTTLS, which is right only on the other ports."""
    found: dict[str, Any] = environ.Env.email_url_config(mail_url)
    if found["EMAIL_PORT"] in _TLS_MAIL_PORTS:
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    elif found["EMAIL_HOST_PASSWORD"] and not is_this_computer(found["EMAIL_HOST"] or ""):
        # Whatever the scheme. A server that offers no STARTTLS then never gets the password.
        found["EMAIL_USE_TLS"] = not found.get("EMAIL_USE_SSL")
    return found


def kept_secret(path: Path) -> str:
    """Read a secret, making it first if need be. Processes that race get the same one."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(f"{path}.lock"):
                if not path.exists():
                    _write_secret(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"can't keep data in {path.parent}: {error.strerror}."
            " Choose a folder with QUANTUM_MAFIA_DATA"
        ) from None


def _write_secret(path: Path) -> None:
    """Moved into place, so that nobody reads half of it. exFAT has no links to do that with."""
    draft = path.with_name(f"{path.name}.draft")
    draft.touch(0o600)
    with draft.open("w") as file:
        file.write(secrets.token_urlsafe(48))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
