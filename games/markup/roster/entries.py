"""What the reader makes of each piece of a paste."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    HEADING = "heading"
    OUTSIDE_THE_LIST = "outside_the_list"
    NOT_PLAYING = "not_playing"
    DEAD = "dead"
    STRUCK_OUT = "struck_out"
    REPLACED = "replaced"
    REPEATED = "repeated"
    EMPTY_SEAT = "empty_seat"
    OTHER_COLUMNS = "other_columns"
    NOTE = "note"
    UNCLEAR = "unclear"  # it may hold a player, so no game starts until it is put right


@dataclass(frozen=True)
class Entry:
    """A name, unless there is a reason why it was `left_out`."""

    text: str
    left_out: Reason | None = None
