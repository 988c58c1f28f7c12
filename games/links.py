"""Links that leave the site: whether anyone else can follow one, and where its key goes."""

import hashlib
import ipaddress
import re
from functools import lru_cache
from urllib.parse import urlsplit


def is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@lru_cache
def works_only_here(url: str) -> bool:
    return is_this_computer(urlsplit(url).hostname or "")


def sendable(path: str) -> str:
    """For a path with a key in it. Browsers keep what follows `#` out of every request."""
    return f"/link/#{path}"


def handle(key: str) -> str:
    """Stands for a key in the paths that are requested. It grants nothing."""
    return f"at-{hashlib.sha256(key.encode()).hexdigest()[:12]}"


def is_handle(text: str) -> bool:
    return bool(re.fullmatch("at-[0-9a-f]{12}", text))
