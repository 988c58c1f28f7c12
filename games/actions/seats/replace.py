"""Opening a seat, the waiting list, and handing a seat over."""

from django.utils.translation import gettext

from games.actions import rights
from games.actions.door import action
from games.actions.lobby.reserves import join_reserves
from games.actions.lobby.seating import check_may_sit, free_name, pass_host_on
from games.actions.lobby.start import begin_if_all_confirmed
from games.actions.play.bot_clock import wake_bots
from games.actions.seats import activity
from games.actions.seats.departures import hold_account
from games.actions.update import GameUpdate
from games.desk.actions.seat_links import renew_link
from games.models import FormerPlayer, Mail, Message, Seat, User, Waiting
from games.names import bot_name, check_unlike, clean_name, look_alike, name_key
from games.reads.devices import on_device_of
from games.refusals import Code, Refusal


def open_seat(update: GameUpdate, seat: Seat, why: str) -> None:
    """Its player keeps it until someone takes over, unless they were forced out."""
    if why == Seat.Opened.FORCED:
        if seat.user_id:
            update.game.removed.add(seat.user_id)
        vacate(update, seat)
        update.refresh()
    if why_it_stays_put(update, seat):
        return
    if not seat.opened:
        seat.open_until = update.clock + update.game.night_length
        update.announce("seat_open", seat.holder | {"why": why})
        update.notify(seat, "seat_opened")
        if why != Seat.Opened.BY_MOD:
            update.notify_mods("vacancy", seat.holder)
    # Silence is the weakest cause, as coming back undoes it.
    if seat.opened in ("", Seat.Opened.SILENT, Seat.Opened.UNCONFIRMED) or seat.is_vacant:
        seat.opened = why
    seat.overdue_at = None
    update.refresh()
    if not update.mods:
        seat_next_in_line(update, seat)


def fill_expired_seats(update: GameUpdate) -> None:
    for seat in update.open_seats:
        expired = seat.open_until is not None and seat.open_until <= update.now
        if expired and not seat_next_in_line(update, seat):
            give_seat(update, seat, None)


@action(rights.anyone)
def join_waiting_list(update: GameUpdate, user: User, name: str) -> None:
    if update.game.in_lobby:
        join_reserves(update, user, name)
        return
    if not update.game.in_play or not update.game.kind.has_company:
        raise Refusal(Code.NOT_IN_PLAY, gettext("Only a game in play has a waiting list."))
    if not update.game.kind.has_lobby:
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("This game is played from a roster, so it has no waiting list."),
        )
    check_may_sit(update, user)
    name = _newcomers_name(update, name, user)
    Waiting.objects.update_or_create(game=update.game, user=user, defaults={"name": name})
    update.refresh("mods")
    if update.open_seats and not update.mods:
        seat_next_in_line(update, update.open_seats[0])


@action(rights.anyone)
def leave_waiting_list(update: GameUpdate, user: User) -> None:
    left, _ = update.game.waiting.filter(user=user).delete()
    update.refresh("everyone" if left and update.game.in_lobby else "mods")


def seat_next_in_line(update: GameUpdate, seat: Seat) -> bool:
    """First come, first seated: nobody who plays gets to pick."""
    check_may_change_hands(update, seat)  # or the whole list would be passed over
    for waiting in update.game.waiting.filter(user__is_active=True).select_related("user"):
        if not hold_account(waiting.user):
            continue
        try:
            give_seat(update, seat, waiting.user, waiting.name)
        except Refusal:
            waiting.delete()
        else:
            return True
    return False


def give_seat(update: GameUpdate, seat: Seat, user: User | None, name: str = "") -> None:
    """Give the whole seat to `user`, or to a bot."""
    check_may_change_hands(update, seat)
    if user is None:
        own_names = [other.own_name for other in update.seats.values()]
        waiting = update.game.waiting.values_list("name", flat=True)
        name = bot_name([*update.seats_by_name, *own_names, *waiting])
    else:
        check_may_sit(update, user, seat)
        name = _newcomers_name(update, name, user)
        update.game.waiting.filter(user=user).delete()
    old_player = seat.user_id
    _change_hands(update, seat, name)
    if old_player is not None:
        update.notify_person(old_player, "seat_lost")
    seat.user = user
    seat.is_bot = user is None
    seat.warnings = _warnings_of(user, seat) if user else 0
    activity.restart_silence(update, seat)
    update.notify(seat, "seat_given")
    wake_bots(update)
    begin_if_all_confirmed(update)


def give_seat_name_only(update: GameUpdate, seat: Seat, typed: str) -> None:
    """Give a seat with no account to another player with none."""
    check_may_change_hands(update, seat)
    name = _name_for_the_desk(update, seat, typed)
    if name_key(name) == seat.name_key:
        raise Refusal(
            Code.NAME_TAKEN,
            gettext("{player} has this seat. To change a spelling, rename them.").format(
                player=seat
            ),
        )
    _change_hands(update, seat, name)
    seat.is_name_only = True


def rename_name_only(update: GameUpdate, seat: Seat, typed: str) -> None:
    name = _name_for_the_desk(update, seat, typed)
    if name == seat.name:
        raise Refusal(
            Code.ALREADY_SO, gettext("{player} is called that already.").format(player=seat)
        )
    _name_the_holder(update, seat, name)
    update.game.posts.exclude(topic="").update(words="")  # the next search fills them in
    update.refresh()


def _change_hands(update: GameUpdate, seat: Seat, name: str) -> None:
    """Leaves it to the caller to say who or what the newcomer is."""
    vacate(update, seat)
    activity.close_seat(update, seat)
    renew_link(update, seat)
    seat.begin_next_tenure()
    seat.confirmed = True  # taking a seat is confirming it
    _name_the_holder(update, seat, name)
    update.announce("replacement", seat.holder)
    update.reload("replacements")


def _warnings_of(user: User, seat: Seat) -> int:
    """Someone who comes back to their seat still has theirs."""
    tenures = user.former_seats.filter(seat=seat).values("tenure")
    return Message.objects.filter(seat=seat, tenure__in=tenures, is_warning=True).count()


def _name_for_the_desk(update: GameUpdate, seat: Seat, typed: str) -> str:
    """A name is taken if it means another seat, unless it was given that seat by mistake."""
    name = clean_name(typed)
    others = [other for other in update.seats.values() if other != seat]
    check_unlike(name, [held for other in others for held in _rightful_holders(update, other)])
    return name


def _rightful_holders(update: GameUpdate, seat: Seat) -> list[str]:
    """Giving a seat back to an earlier holder takes back the replacements in between."""
    names: list[str] = []
    for name in (*(player.name for player in update.earlier_holders(seat)), seat.name):
        if returning := look_alike(name, names):
            del names[names.index(returning) :]
        names.append(name)
    return names


def _newcomers_name(update: GameUpdate, typed: str, user: User) -> str:
    """Behind an alias no name can clash, and a refusal would tell who else is waiting."""
    return clean_name(typed) if update.game.hides_people else free_name(update, typed, user)


def _name_the_holder(update: GameUpdate, seat: Seat, name: str) -> None:
    """An alias stays with its seat, as its face does."""
    if update.game.hides_people:
        seat.real_name = name
    else:
        seat.name = name
        seat.name_key = name_key(name)


def why_it_stays_put(update: GameUpdate, seat: Seat) -> Refusal | None:
    """What keeps a seat from being opened or handed on, if anything does."""
    if not update.game.in_play:
        return Refusal(Code.NOT_IN_PLAY, gettext("This game is over."))
    if seat.is_out:
        return Refusal(
            Code.OUT,
            gettext("{player} is out, and nobody replaces a player who is out.").format(
                player=seat
            ),
        )
    if seat.modkill_ordered:  # a newcomer would take the punishment
        return Refusal(
            Code.MODKILL_ORDERED,
            gettext("The modkill of {player} is ordered, so the seat can't be handed on.").format(
                player=seat
            ),
        )
    return None


def check_may_change_hands(update: GameUpdate, seat: Seat) -> None:
    if refusal := why_it_stays_put(update, seat):
        raise refusal


def vacate(update: GameUpdate, seat: Seat) -> None:
    """From this moment, nothing of the seat's reaches its old player."""
    FormerPlayer.objects.get_or_create(
        seat=seat,
        tenure=seat.tenure,
        defaults={
            "user_id": seat.user_id,
            "is_bot": seat.is_bot,
            "name": seat.name,
            "real_name": seat.real_name,
        },
    )
    update.reload("former_players")
    old = seat.user_id
    seat.user = None
    seat.is_bot = False
    seat.api_use = Seat.ApiUse.NONE
    if old is not None:
        update.cut_off.add(old)
        if update.game.group_id:  # a bridge may have given them one
            renew_link(update, seat)
        Mail.objects.filter(game=update.game, user_id=old).delete()
        # Whoever became the host at this moment would learn whose seat this was.
        if update.game.host_id == old and not update.game.hides_people:
            pass_host_on(update)
        release_friends(update, old)


def release_friends(update: GameUpdate, device_owner_id: int) -> None:
    """The phone that they shared has left the game, and their seats' secrets mustn't go with it."""
    for seat in on_device_of(update, device_owner_id):
        seat.device_owner = None
        if update.game.in_play and not seat.is_out:
            open_seat(update, seat, Seat.Opened.NO_DEVICE)
