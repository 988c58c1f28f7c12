"""The ways in which forums, vote counters and mods lay out one line."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.markup import typed
from games.markup.folding import fold


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_SIZE = (
    r"(?P<size>\d{1,3})(?: ?(?:/|of) ?\d{1,3})?"
    rf"(?: votes?| ?{typed.source('day.votes')})?(?:,? [LE]-\d{{1,2}})?"
)
_GAP = r"[ \t:|=~–—<>←→-]"
_ARROW = r"(?:[-=]{1,3}>|[→⇒➡➜>])"
_SIGN = r"(?:[:|\t=–—]| -+ |<-+|←)"
_NAME = r"(?:(?! [–—-] )[^:|\t()\[\]]){1,80}?"
_STATUS = (
    r"(?:[LE]-\d{1,2}|hammer(?:ed)?|lynch(?:ed)?|eliminated|majority|\d{1,2} (?:more )?to \w+)"
)

# How near a wagon is to the lynch, which changes no vote.
NOTE = _pattern(
    rf"[(\[]{_STATUS}!?[)\]]|(?:<-{{0,9}}|←| -) ?{_STATUS}!?$| [LE]-\d{{1,2}}\b(?![)\]])"
)
WAGONS = [
    _pattern(rf"(?:votes (?:for|on) )?{shape}{_GAP}*+(?P<voters>.*)")
    for shape in (
        rf"(?P<target>{_NAME}){_GAP}{{0,5}}[(\[] ?{_SIZE} ?[)\]]",  # Bo (2): Ada, Cy
        rf"[(\[]{_SIZE}[)\]]{_GAP}*+(?P<target>{_NAME})(?: ?{_SIGN}|(?= ?\()|$)",  # (2) Bo: …
        rf"(?P<target>{_NAME}){_GAP}{{1,5}}{_SIZE}(?= ?(?:{_SIGN}|\(|$))",  # Bo - 2 (Ada, Cy)
    )
]
# "2 Bo (Ada, Cy)", whose number could also be that of a row.
LED_BY_A_NUMBER = _pattern(
    rf"{_SIZE}{_GAP}++(?:(?:for|on) )?"
    rf"(?P<target>{_NAME})(?: ?{_SIGN}|(?= ?\()){_GAP}*+(?P<voters>.*)"
)
VOTED_BY = _pattern(rf"(?P<target>{_NAME}) ?(?:<-+|←|:? voted by:?)(?P<voters>.*)")
VOTES_FOR = _pattern(rf"votes (?:for|on) (?P<target>{_NAME}):(?P<voters>.*)")
ARROW = _pattern(rf"(?P<left>[^:]{{1,300}}?) ?{_ARROW}(?P<right>.*)")
PAIR = _pattern(
    rf"(?P<left>{_NAME}) ?(?:{_SIGN}|(?=\([^#\d].*\)$))(?P<right>.*?)(?:[|\t] ?{_SIZE})?"
)
TOLD = _pattern(
    rf"(?P<voter>{_NAME}) (?:has |is )?"
    r"(?:(?P<un>unvote[sd])\b(?P<old>.*?)(?:(?:,| and) vote[sd](?: for)? (?P<new>.+))?"
    rf"|(?:(?:vote[sd]|voting)(?: for)?|{typed.source('day.votes_for')}):? (?P<target>.+))"
)
POST_NUMBER = _pattern(r"^(?:[(\[]?(?:post #?|#)\d{1,6}[)\]]?|\[\d{1,2}:\d\d[^\]]{0,9}\])[ :–—-]*")

CHAT_HEADER = _pattern(
    r"(?P<name>.{1,80}?) [—–-] "
    r"(?:(?:today|yesterday) at |[\d/.-]{6,10},? )?\d{1,2}:\d\d(?: ?[ap]m)?"
)
SIGNED = _pattern(r"(?P<name>.{1,90}?)(?::| [–—-] |\t)(?P<words>.*)")
TIME = _pattern(r"\d:\d\d")
QUOTE_HEADER = _pattern(r"(?:in post #?\d+, )?(?P<name>.{1,80}?) (?:wrote|said):")
COUNT_HEADING = _pattern(
    r"[\W_]*(?:(?:official|final|current|end|of|the|day ?\d+|d\d+)[\W_]+){0,5}"
    r"(?:vote ?counts?|vote tally|tally|votals|vc|votes(?=[\W_]*$)"
    rf"|\w??{typed.source('day.count')}(?=\W*(?:(?:del )?day|\d|$)))(?![^\W\d])"
)
DAY = _pattern(r"\b(?:day|d) ?(\d{1,3})\b|(?:count|vc|tally)\W{0,3}(\d{1,3})[.-]\d")
DAY_HEADING = _pattern(r"[\W_]*(?:end of )?(?:day|d) ?\d{1,3}[\W_]*")
TAKEN_BACK = _pattern(
    r"\b(?:withdr|retract|unvot|cancel|void|invalid|remov|chang|supersed|ignor|late\b|old\b)"
    r"|\bcount|^(?:no|false)$"
)

_VOTER_COLUMNS = ("voter", "voters", "votedby", "from", "voterspostsinphase")
_TARGET_COLUMNS = (
    "target vote voted votesfor votingfor votedfor wagon to candidate voting votee lynch".split()
)
_EITHER_COLUMN = ("player", "name", "who", "god")
_SIZE_COLUMNS = ("votes", "count", "total")


@dataclass(frozen=True)
class Columns:
    """What the heading of a table says that each cell of a row is."""

    delimiter: str
    roles: tuple[str, ...]

    def cells(self, text: str) -> list[str]:
        return _cells(text, self.delimiter)


def columns_of(text: str) -> Columns | None:
    for delimiter in "\t|,;":
        titles = [fold(cell) for cell in _cells(text, delimiter)]
        roles = [_role(title) for title in titles]
        if "either" in roles:
            roles[roles.index("either")] = "target" if "voters" in roles else "voters"
        if roles.count("voters") == roles.count("target") == 1:
            return Columns(delimiter, tuple(roles))
    return None


def _role(title: str) -> str:
    titles: dict[str, Sequence[str]] = {
        "voters": (*_VOTER_COLUMNS, *typed.folded("day.voter_column")),
        "target": (*_TARGET_COLUMNS, *typed.folded("day.target_column")),
        "either": (*_EITHER_COLUMN, *typed.folded("choices.player_column")),
        "size": (*_SIZE_COLUMNS, *typed.folded("day.size_column")),
        "day": ("day", *typed.folded("day.day_column")),
    }
    return next((role for role, known in titles.items() if title in known), "other")


def _cells(text: str, delimiter: str) -> list[str]:
    rows = csv.reader([text.removeprefix("|")], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(rows, [])]
