"""What comes of sending something. An address that a user gave must be one the operator allows."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import requests
from django.utils.http import is_same_domain
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

TIMEOUT_SECONDS = 10


class Result(Enum):
    SENT = auto()
    NEEDLESS = auto()  # by the time that its turn came
    LIMITED = auto()
    FAILED = auto()  # for now
    REJECTED = auto()  # this message, for good
    GONE = auto()  # this address, for good
    NOT_ALLOWED = auto()


@dataclass(frozen=True)
class Answer:
    result: Result
    wait: float = 0  # seconds before the next request
    holds_for_all: bool = False  # the limit is on the site, and not on this address
    reason: str = ""  # for the log, so never the address


class NotAllowed(Exception):
    pass


def is_allowed(address: str, hosts: list[str]) -> bool:
    """A host with a leading dot covers its subdomains. A port other than 443 must be listed."""
    try:
        # The parser that will send it, so that the two can't read different hosts.
        url = parse_url(address)
    except LocationParseError:
        return False
    if url.scheme != "https" or url.auth or not url.host:
        return False
    place = url.host if url.port in (None, 443) else f"{url.host}:{url.port}"
    return any(is_same_domain(place, host) for host in hosts)


class Outgoing(requests.Session):
    """Checks each address as it is sent: the operator's list may have changed since it was kept."""

    def __init__(self, hosts: list[str]) -> None:
        super().__init__()
        self.hosts = hosts

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if not is_allowed(request.url or "", self.hosts):
            raise NotAllowed
        options |= {"allow_redirects": False, "timeout": TIMEOUT_SECONDS}
        return super().send(request, **options)
