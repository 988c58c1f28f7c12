"""The kinds of value that an action takes. Each reads what people type, or refuses in words."""

import re
from datetime import date
from typing import Annotated, Any

from django.utils.translation import gettext, gettext_noop, ngettext
from pydantic import AfterValidator, BeforeValidator

from games.faces import COLOURS, LOOKS
from games.names import one_line
from games.refusals import Code, Refusal

MAX_REASON = 200


def whole_number(sent: Any, digits: int = 9) -> int | None:
    """A blank is None."""
    typed = "" if sent is None else str(sent).strip().removeprefix("#")
    if typed and not re.fullmatch(rf"-?[0-9]{{1,{digits}}}", typed):
        raise Refusal(
            Code.INVALID,
            gettext("“{text}” isn't a whole number.").format(text=one_line(typed)[:30]),
        )
    return int(typed) if typed else None


def chosen(if_blank: str) -> BeforeValidator:
    """A whole number that can't be left blank. `if_blank` is marked with `gettext_noop`."""

    def read(sent: Any) -> int:
        number = whole_number(sent)
        if number is None:
            raise Refusal(Code.INVALID, gettext(if_blank))
        return number

    return BeforeValidator(read)


def _day(sent: Any) -> date:
    try:
        day = date.fromisoformat(str(sent))
    except ValueError:
        day = date.min
    if not 2000 < day.year < 3000:
        raise Refusal(Code.INVALID, gettext("Give both dates, as year-month-day."))
    return day


def _remark(sent: str) -> str:
    text = one_line(sent)
    if len(text) > MAX_REASON:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "A reason has at most {most} character, and this has {length}.",
                "A reason has at most {most} characters, and this has {length}.",
                MAX_REASON,
            ).format(most=MAX_REASON, length=len(text)),
        )
    return text


def _reason(sent: str) -> str:
    if text := _remark(sent):
        return text
    raise Refusal(Code.INVALID, gettext("Give a reason. It goes in the log."))


Number = Annotated[int | None, BeforeValidator(lambda sent: whole_number(sent))]
Milliseconds = Annotated[int | None, BeforeValidator(lambda sent: whole_number(sent, 15))]
SeatNumber = Annotated[int, chosen(gettext_noop("Choose a player first."))]
PostNumber = Annotated[int, chosen(gettext_noop("Choose a post first."))]
Day = Annotated[date, BeforeValidator(_day)]
Reason = Annotated[str, AfterValidator(_reason)]
Remark = Annotated[str, AfterValidator(_remark)]
"""A reason that may be left out."""


def _one_of(known: tuple[str, ...], if_unknown: str) -> AfterValidator:
    def read(sent: str) -> str:
        if sent not in known:
            raise Refusal(Code.INVALID, gettext(if_unknown))
        return sent

    return AfterValidator(read)


Look = Annotated[str, _one_of(LOOKS, gettext_noop("Choose a face from those shown."))]
Colour = Annotated[str, _one_of(COLOURS, gettext_noop("Choose a colour from those shown."))]
