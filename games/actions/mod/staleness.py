"""Telling a stale dashboard from a fresh one, so that two mods don't act on the same thing."""

import re

from django.db.models import Q

from games.actions.update import GameUpdate
from games.models import Seat, User
from games.models.audit import Act, LogWording
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal

_VERSION = re.compile(r"(?P<stage>[^:]*:[^:]*):(?P<entries>[0-9]{1,9}):(?P<tenures>[0-9]{1,9})")

# Done twice, these count twice. A mod knows of their own other acts, so those make nothing stale.
_ADD_UP = (Act.WARN, Act.PROD, Act.MOVE_DEADLINE)


def dashboard_version(loaded: LoadedGame) -> str:
    """What a control carries, to say how things stood when it was drawn."""
    replacements = sum(seat.tenure for seat in loaded.seats.values())
    return f"{_stage(loaded)}:{loaded.game.audit.count()}:{replacements}"


def _stage(loaded: LoadedGame) -> str:
    return f"{loaded.phase.index}:{loaded.phase.stage}" if loaded.phase else ":"


def check_fresh(update: GameUpdate, mod: User, seen: str, act: Act, seat: Seat | None) -> None:
    then = _VERSION.fullmatch(seen)
    if then is None:
        raise Refusal(Code.STALE, "This control is out of date. Reload the page and try again.")
    if seat and act != Act.ANSWER:  # which goes to whoever asked
        _check_same_holder(update, seat, int(then["tenures"]))
    if then["stage"] != _stage(update):
        phase = update.phase
        now = f"{phase}{', in twilight' if phase and phase.in_twilight else ''}"
        now = "the game is over" if update.game.is_over else f"it is {now}"
        raise Refusal(
            Code.STALE, f"The phase has moved since you opened this: {now}. Check, and try again."
        )
    since = update.game.audit.filter(number__gt=int(then["entries"]))
    since = since.filter(~Q(user=mod) | Q(act=act, act__in=_ADD_UP))
    if entry := (since.filter(seat=seat) if seat else since.filter(act=act)).last():
        what = f"{entry.action}{f' ({seat})' if seat else ''}"
        after = LogWording(update.game).detail(entry.new)
        result = f", now {after}" if 0 < len(after) < 80 else ""
        raise Refusal(
            Code.STALE,
            f"{entry.user or 'Another mod'} was first: {what}{result}. Check, and try again.",
        )


def _check_same_holder(update: GameUpdate, seat: Seat, replacements_seen: int) -> None:
    for _, number, tenure in update.replacements[::-1][replacements_seen:]:
        if number == seat.number:
            raise Refusal(
                Code.STALE,
                f"{seat} has replaced {update.holder(seat, tenure - 1).name} since you opened"
                " this, so nothing was done. Check, and try again.",
            )
