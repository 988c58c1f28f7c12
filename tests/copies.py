"""Many tests begin with the same steps. Each is played once, and later tests get a copy of it.

A copy holds the rows, the cookies, the time and the bots' dice. It is used only if all of those
were the same before the step, and if nothing is watching the step itself.
"""

import threading
from contextlib import contextmanager
from copy import deepcopy
from functools import wraps

from channels.layers import get_channel_layer
from django.db import connection
from django.utils import timezone

from tests import chance, database

_first_steps = {}
_conditions = []  # the last says whether a copy may be used just now
_latest = None  # the copy that the last step left


class Copy:
    def __init__(self, party):
        self.rows = database.Snapshot()
        self.url = party.url
        self.cookies = [deepcopy(client.cookies) for client in _clients(party)]
        self.time = timezone.now()
        self.dice = chance.dice.getstate()
        self.next_steps = {}

    def restore(self, party, clock):
        database.empty()
        self.rows.load()
        party.url = self.url
        for client, cookies in zip(_clients(party), self.cookies, strict=True):
            client.cookies = deepcopy(cookies)
        if clock:
            clock.move(seconds=(self.time - timezone.now()).total_seconds())
        chance.dice.setstate(self.dice)


@contextmanager
def allowed(when=lambda: True):
    _conditions.append(when)
    try:
        yield
    finally:
        _conditions.pop()


def copied(step):
    """For a method of `Party` that returns the party. One that lets time pass takes the clock."""

    @wraps(step)
    def play(party, *values, **fields):
        global _latest
        known = _steps_known_from_here(party)
        if known is None:
            return step(party, *values, **fields)
        clock = next((value for value in values if hasattr(value, "move")), None)
        arguments = [value for value in values if value is not clock]
        key = (step.__name__, repr([arguments, fields]), *_circumstances(party))
        if key in known:
            known[key].restore(party, clock)
        else:
            step(party, *values, **fields)
            known[key] = Copy(party)
        _latest = known[key]
        return party

    return play


def _steps_known_from_here(party):
    """None once the test has changed the database by itself, as no other test will be there."""
    global _latest
    if not (_conditions and _conditions[-1]()) or _is_watched():
        return None
    if party.url and not _latest:
        return None
    rows = database.Snapshot()
    if not rows:
        return _first_steps
    if _latest and _latest.rows == rows:
        return _latest.next_steps
    _latest = None
    return None


def _is_watched():
    has_sockets = any(get_channel_layer().groups.values())
    is_racing = threading.current_thread() is not threading.main_thread()
    return has_sockets or is_racing or connection.queries_logged


def _circumstances(party):
    names = tuple(person.name for person in party.people)
    cookies = tuple(client.cookies.output() for client in _clients(party))
    return party.url, names, cookies, timezone.now(), chance.dice.getstate()


def _clients(party):
    return [person.client for person in (*party.people, party.host)]
