"""One message to a Discord webhook, and what its answer means. Nothing here logs an address."""

import math
import re
from contextlib import suppress
from importlib.metadata import version

import requests
from django.conf import settings
from django.utils.translation import gettext

from engine.lists import with_commas
from games.delivery.outgoing import Answer, NotAllowed, Outgoing, Result, is_allowed
from games.refusals import Code, Refusal

_ADDRESS = re.compile(
    r"https://[^/?#\s]{1,100}/api(/v\d{1,3})?/webhooks/\d{1,30}/[\w-]{1,200}/?"
    r"(\?thread_id=\d{1,30})?",
    re.ASCII,
)
_NO_LINK_PREVIEWS = 1 << 2
_USUAL_WAIT = 5.0  # seconds, when a limit is reached and the answer doesn't say for how long
_LONGEST_WAIT = 86400.0


def checked_address(typed: str) -> str:
    """A refusal never repeats what was typed."""
    if not settings.DISCORD_HOSTS:
        raise Refusal(Code.NOT_ALLOWED, gettext("Whoever runs this site has turned Discord off."))
    address = typed.strip()
    if not _ADDRESS.fullmatch(address):
        raise Refusal(
            Code.INVALID,
            gettext(
                "That isn't a webhook's address. In Discord, press “Copy Webhook URL”."
                " It starts with https://discord.com/api/webhooks/"
            ),
        )
    if not is_allowed(address, settings.DISCORD_HOSTS):
        hosts = with_commas(settings.DISCORD_HOSTS)
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("This site sends announcements only to {hosts}.").format(hosts=hosts),
        )
    return address


def send(address: str, text: str) -> Answer:
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    agent = f"DiscordBot ({settings.SITE_URL}, {version('quantum-mafia')})"
    try:
        with Outgoing(settings.DISCORD_HOSTS) as session:
            # Without `wait`, Discord says yes before it has stored the message.
            response = session.post(
                address, params={"wait": "true"}, json=message, headers={"User-Agent": agent}
            )
    except NotAllowed:
        return Answer(Result.NOT_ALLOWED)
    except requests.RequestException:  # its text quotes the address
        return Answer(Result.FAILED)
    return _meaning(response)


def _meaning(response: requests.Response) -> Answer:
    status = response.status_code
    headers = response.headers
    if status == 429:
        return Answer(Result.LIMITED, _retry_after(response), "X-RateLimit-Global" in headers)
    if status >= 500 or status == 408:
        return Answer(Result.FAILED, reason=str(status))
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    if 200 <= status < 300:
        return Answer(Result.SENT, wait)
    return Answer(
        Result.REJECTED if status in (400, 413) else Result.GONE, wait, reason=str(status)
    )


def _retry_after(response: requests.Response) -> float:
    """The body is exact. A limit at Discord's proxy has only the header."""
    with suppress(ValueError, LookupError, TypeError):
        return _seconds(response.json()["retry_after"])
    return _seconds(response.headers.get("Retry-After"))


def _seconds(said: object) -> float:
    try:
        seconds = float(str(said))
    except ValueError:
        return _USUAL_WAIT
    return min(seconds, _LONGEST_WAIT) if 0 < seconds < math.inf else _USUAL_WAIT
