"""No long text is read under a lock. `transactions.write` is the other half of this.

What a reader is asked often depends on what the lock guards, such as the names at the table. So a
write that needs a reading is undone, the text is read with no lock held, and the write is tried
again. A reading is used only for the very same arguments.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

SHORT = 300  # characters, which cost less to read than the write costs to try again
_MOST_TRIES = 20
readings_made: ContextVar[dict[object, Any] | None] = ContextVar("readings", default=None)


class NotReadYet(Exception):
    def __init__(self, key: object, read: Callable[[], Any]) -> None:
        self.key = key
        self.read = read


def unlocked(reader: Callable[Concatenate[str, P], R]) -> Callable[Concatenate[str, P], R]:
    """Marks a pure function of a text. Its other arguments are told apart by their `repr`."""

    @wraps(reader)
    def read(text: str, *args: P.args, **kwargs: P.kwargs) -> R:
        readings = readings_made.get()
        if readings is None or len(text) <= SHORT:
            return reader(text, *args, **kwargs)
        key = (reader, text, repr((args, kwargs)))
        if key not in readings:
            if len(readings) >= _MOST_TRIES:  # its arguments differ at each try
                return reader(text, *args, **kwargs)
            raise NotReadYet(key, partial(reader, text, *args, **kwargs))
        reading: R = readings[key]
        return reading

    return cast("Callable[Concatenate[str, P], R]", read)
