"""Telling a stale dashboard from a fresh one, so that two mods don't act on the same thing."""

import re

from django.db.models import Q
from django.utils.translation import gettext

from games.actions.update import GameUpdate
from games.models import Seat, User
from games.models.audit import Act, AuditEntry, LogWording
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
        raise Refusal(
            Code.STALE, gettext("This control is out of date. Reload the page and try again.")
        )
    if seat and act != Act.ANSWER:  # which goes to whoever asked
        _check_same_holder(update, seat, int(then["tenures"]))
    if then["stage"] != _stage(update):
        raise Refusal(Code.STALE, _phase_has_moved(update))
    since = update.game.audit.filter(number__gt=int(then["entries"]))
    since = since.filter(~Q(user=mod) | Q(act=act, act__in=_ADD_UP))
    if entry := (since.filter(seat=seat) if seat else since.filter(act=act)).last():
        raise Refusal(Code.STALE, _another_was_first(update, entry, seat))


def _phase_has_moved(update: GameUpdate) -> str:
    phase = update.phase
    if update.game.is_over:
        return gettext(
            "The phase has moved since you opened this: the game is over. Check, and try again."
        )
    if phase and phase.in_twilight:
        return gettext(
            "The phase has moved since you opened this: it is {phase}, in twilight."
            " Check, and try again."
        ).format(phase=phase)
    return gettext(
        "The phase has moved since you opened this: it is {phase}. Check, and try again."
    ).format(phase=phase)


def _another_was_first(update: GameUpdate, entry: AuditEntry, seat: Seat | None) -> str:
    name = entry.user or gettext("Another mod")
    action = f"{entry.action} ({seat})" if seat else entry.action
    result = LogWording(update.game).detail(entry.new)
    if 0 < len(result) < 80:
        # Translators: {action} and {result} are as the mods' log has them.
        return gettext("{name} was first: {action}, now {result}. Check, and try again.").format(
            name=name, action=action, result=result
        )
    return gettext("{name} was first: {action}. Check, and try again.").format(
        name=name, action=action
    )


def _check_same_holder(update: GameUpdate, seat: Seat, replacements_seen: int) -> None:
    for _, number, tenure in update.replacements[::-1][replacements_seen:]:
        if number == seat.number:
            raise Refusal(
                Code.STALE,
                gettext(
                    "{player} has replaced {former} since you opened this, so nothing was done."
                    " Check, and try again."
                ).format(player=seat, former=update.holder(seat, tenure - 1).name),
            )
