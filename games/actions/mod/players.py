"""Prods, warnings, modkills and replacements."""

from django.utils.translation import gettext

from games.actions.door import mod_action
from games.actions.fields import Number, Reason, Remark
from games.actions.mod.audit import audit, check_in_play, check_living, state
from games.actions.play.phases import extend_welcome
from games.actions.seats import activity, prods, replace
from games.actions.update import GameUpdate
from games.languages import Wording, worded
from games.models import Invitation, Message, Seat, User
from games.models.audit import Act
from games.refusals import Code, Refusal

WARNINGS_TO_BE_REPLACED = 2


@mod_action(Act.PROD)
def prod(update: GameUpdate, mod: User, seat: Seat, reason: Remark = "") -> None:
    _check_person(update, seat)
    check_living(update, seat)
    prods.prod(update, seat)
    audit(update, mod, Act.PROD, reason, seat, {"prods": seat.prods - 1}, {"prods": seat.prods})


@mod_action(Act.WARN)
def warn(update: GameUpdate, mod: User, seat: Seat, reason: Reason) -> None:
    _check_person(update, seat)
    seat.warnings += 1
    counts = ({"warnings": count} for count in (seat.warnings - 1, seat.warnings))
    audit(update, mod, Act.WARN, reason, seat, *counts)
    is_last = seat.warnings >= WARNINGS_TO_BE_REPLACED
    seat.messages.create(
        tenure=seat.tenure,
        kind=Message.Kind.FROM_MODS,
        is_personal=True,
        is_warning=True,
        text=_warning(update, seat, reason, is_last),
        created_at=update.now,
    )
    if is_last:
        expelled = seat.user_id
        assert expelled is not None
        replace.open_seat(update, seat, Seat.Opened.FORCED)
        update.notify_person(expelled, "warned_again", {"reason": reason})
    else:
        update.notify(seat, "warned")


@mod_action(Act.MODKILL)
def order_modkill(update: GameUpdate, mod: User, seat: Seat, reason: Reason) -> None:
    """A task draws the flip: at once, or after the death scene if it is twilight."""
    check_living(update, seat)
    if seat.modkill_ordered:
        raise Refusal(
            Code.MODKILL_ORDERED,
            gettext("The modkill of {player} is ordered already.").format(player=seat),
        )
    seat.modkill_ordered = True
    if seat.opened:
        activity.close_seat(update, seat)  # or a newcomer would take the punishment
    audit(update, mod, Act.MODKILL, reason, seat, state("living"), state("modkilled"))
    update.hurry()


@mod_action(Act.OPEN_SEAT)
def open_seat(update: GameUpdate, mod: User, seat: Seat, reason: Remark = "") -> None:
    check_in_play(update)
    if update.game.kind.mod_names_players:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("In a game that you run, type the new player's name.")
        )
    if seat.opened:
        raise Refusal(
            Code.ALREADY_SO, gettext("The seat of {player} is open already.").format(player=seat)
        )
    replace.check_may_change_hands(update, seat)
    audit(update, mod, Act.OPEN_SEAT, reason, seat, seat.holder, state("open"))
    replace.open_seat(update, seat, Seat.Opened.BY_MOD)


@mod_action(Act.KEEP_PLAYER)
def keep_player(update: GameUpdate, mod: User, seat: Seat) -> None:
    _check_open(update, seat)
    if seat.is_vacant:
        raise Refusal(Code.WRONG_SEAT, gettext("That seat has no player to keep."))
    if seat.opened == Seat.Opened.UNCONFIRMED:
        extend_welcome(update)
    activity.close_seat(update, seat)
    activity.restart_silence(update, seat)
    update.announce("seat_kept", seat.holder)
    update.notify(seat, "seat_kept")
    audit(update, mod, Act.KEEP_PLAYER, "", seat, state("open"), seat.holder)


@mod_action(Act.INVITE)
def invite_to_seat(update: GameUpdate, mod: User, seat: Seat) -> None:
    """A new link ends the one before."""
    _check_open(update, seat)
    Invitation.objects.filter(seat=seat).delete()
    Invitation.objects.create(game=update.game, seat=seat)
    audit(update, mod, Act.INVITE, "", seat)


@mod_action(Act.REPLACE)
def fill_seat(update: GameUpdate, mod: User, seat: Seat, waiting: Number = None) -> None:
    """From the waiting list, or with a bot."""
    _check_open(update, seat)
    before = seat.holder
    if waiting is None:
        replace.give_seat(update, seat, None)
    elif reserve := update.game.waiting.filter(pk=waiting, user__is_active=True).first():
        replace.give_seat(update, seat, reserve.user, reserve.name)
    else:
        raise Refusal(Code.NOT_FOUND, gettext("They have left the waiting list."))
    audit(update, mod, Act.REPLACE, "", seat, before, seat.holder)


@mod_action(Act.REPLACE)
def replace_name(update: GameUpdate, mod: User, seat: Seat, name: str, reason: Remark = "") -> None:
    """To put a wrong replacement right, send the name that the seat had before."""
    if not update.game.kind.mod_names_players:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("This game's players sit down themselves. Open the seat.")
        )
    before = seat.holder
    replace.give_seat_name_only(update, seat, name)
    audit(update, mod, Act.REPLACE, reason, seat, before, seat.holder)


@mod_action(Act.RENAME)
def rename(update: GameUpdate, mod: User, seat: Seat, name: str) -> None:
    """It is the same player, so nothing is announced and their link goes on working."""
    check_in_play(update)
    if not update.game.kind.mod_names_players:
        raise Refusal(Code.NOT_ALLOWED, gettext("This game's players choose their own names."))
    before = seat.name
    replace.rename_name_only(update, seat, name)
    audit(update, mod, Act.RENAME, "", seat, {"text": before}, {"text": seat.name})


def _warning(update: GameUpdate, seat: Seat, reason: str, is_last: bool) -> str:
    """It is stored as a message, so it is in its reader's language."""
    assert seat.user is not None
    with worded(Wording(seat.user.language, update.game.theme)):
        heading = gettext("Warning.")
        penalty = (
            gettext("You have lost your seat.")
            if is_last
            else gettext("A second warning costs you your seat.")
        )
    return f"**{heading}** {reason}\n{penalty}"


def _check_open(update: GameUpdate, seat: Seat) -> None:
    check_in_play(update)
    if not seat.opened:
        raise Refusal(
            Code.WRONG_SEAT, gettext("The seat of {player} isn't open.").format(player=seat)
        )


def _check_person(update: GameUpdate, seat: Seat) -> None:
    check_in_play(update)
    if seat.is_name_only:
        raise Refusal(
            Code.WRONG_SEAT,
            gettext("{player} has no account here, so tell them yourself.").format(player=seat),
        )
    if seat.user_id is None:
        raise Refusal(
            Code.WRONG_SEAT,
            gettext("The seat of {player} has no person in it.").format(player=seat),
        )
