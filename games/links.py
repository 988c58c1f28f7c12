"""Links that leave the site: whether anyone else can follow one, and where its key goes."""

import ipaddress
from urllib.parse import urlsplit


def is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def works_only_here(url: str) -> bool:
    return is_this_computer(urlsplit(url).hostname or "")
