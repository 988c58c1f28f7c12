"""Saying no to a person."""

from collections.abc import Sequence
from enum import StrEnum, auto

from django.utils.functional import Promise
from django.utils.translation import gettext

from engine.errors import RuleError
from games.markup import Fix

_LONGEST = 2000
_MOST_FAULTS = 10


class Code(StrEnum):
    """Why, for a program. A sentence may be reworded, but its code stays."""

    ACCOUNTS_ONLY = auto()
    ACCOUNT_GONE = auto()
    AGAINST_THE_RULES = auto()
    ALREADY_SO = auto()
    BAD_NAME = auto()
    BARRED = auto()
    BUSY = auto()
    DISK_FULL = auto()
    EMPTY = auto()
    GAME_FULL = auto()
    GROUP_FULL = auto()
    INVALID = auto()
    LINK_GONE = auto()
    LOCKED_IN = auto()
    MODKILL_ORDERED = auto()
    NAME_TAKEN = auto()
    NOT_ALLOWED = auto()
    NOT_A_MEMBER = auto()
    NOT_A_MOD = auto()
    NOT_FOUND = auto()
    NOT_IN_LOBBY = auto()
    NOT_IN_PLAY = auto()
    NOT_READY = auto()
    NOT_SEATED = auto()
    NOT_THE_HOST = auto()
    NOT_THE_LEAD = auto()
    NOT_THE_ORGANISER = auto()
    NO_TOKEN = auto()
    OUT = auto()
    OVER_LIMIT = auto()
    PAUSED = auto()
    POST_CAP = auto()
    QUOTES_THE_MOD = auto()
    SEATS_EMPTY = auto()
    SERVER_FAULT = auto()
    STALE = auto()
    THREAD_LOCKED = auto()
    TOO_LATE = auto()
    TOO_LONG = auto()
    UNCLEAR_VOTE = auto()
    UNVOTE_FIRST = auto()
    WRONG_METHOD = auto()
    WRONG_PHASE = auto()
    WRONG_SEAT = auto()
    WRONG_TOKEN = auto()


class Refusal(Exception):
    """The message is shown as it is, so it gives the cause and what to do next."""

    status = 409

    def __init__(
        self, code: Code, message: str | Promise, fixes: Sequence[Fix] = (), override: str = ""
    ) -> None:
        message = str(message)
        # It may quote what was sent, which can be of any length.
        super().__init__(message if len(message) <= _LONGEST else f"{message[:_LONGEST]}…")
        self.code = code
        self.fixes = fixes
        self.override = override  # the field that sends the same form in spite of this


class Forbidden(Refusal):
    status = 403


class OverLimit(Refusal):
    status = 429
    retry_after = 60  # seconds


def first_few(faults: Sequence[str]) -> list[str]:
    more = [gettext("There are more faults than these.")] if len(faults) > _MOST_FAULTS else []
    return [*faults[:_MOST_FAULTS], *more]


def as_sentence(error: RuleError) -> str:
    return error.sentence
