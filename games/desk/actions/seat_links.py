"""Giving players a private link each, and what they do by it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext, gettext_noop
from pydantic import BaseModel

from games.actions import rights
from games.actions.door import AnyAction, action, mod_action
from games.actions.mod.audit import audit, check_in_play, state
from games.actions.play.choose import choose, submit_form
from games.actions.play.guess import make_guess
from games.actions.update import GameUpdate, updating
from games.limits import Limit
from games.models import Seat, SeatLink, User
from games.models.audit import Act
from games.models.keys import new_key
from games.reads.permissions import seated
from games.refusals import Code, Refusal

_GONE = gettext_noop("This link no longer works. Ask for a new one.")


@mod_action(Act.SEAT_LINKS)
def turn_links_on(update: GameUpdate, mod: User) -> None:
    check_in_play(update)
    if not update.game.kind.has_desk:
        raise Refusal(Code.NOT_ALLOWED, gettext("Only a game that the mod runs has seat links."))
    if SeatLink.objects.filter(seat__game=update.game).exists():
        raise Refusal(Code.ALREADY_SO, gettext("Seat links are on already."))
    SeatLink.objects.bulk_create(SeatLink(seat=seat) for seat in update.seats.values())
    audit(update, mod, Act.SEAT_LINKS, old=state("off"), new=state("on"))


@mod_action(Act.SEAT_LINKS)
def turn_links_off(update: GameUpdate, mod: User) -> None:
    if not end_links(update):
        raise Refusal(Code.ALREADY_SO, gettext("Seat links are off already."))
    audit(update, mod, Act.SEAT_LINKS, old=state("on"), new=state("off"))


@mod_action(Act.NEW_SEAT_LINK)
def replace_link(update: GameUpdate, mod: User, seat: Seat) -> None:
    if not renew_link(update, seat):
        raise Refusal(Code.NOT_FOUND, gettext("Seat links are off, so there is none to replace."))
    audit(update, mod, Act.NEW_SEAT_LINK, "", seat)


@action(rights.player)
def link_for_bridge(
    update: GameUpdate, user: User, bridge: int, token: int, replace: bool
) -> SeatLink:
    """`bridge` and `token` are the ids of those that ask."""
    if not update.game.in_play:
        raise Refusal(
            Code.NOT_IN_PLAY, gettext("A seat has a page of its own while the game is in play.")
        )
    seat = seated(update, user.pk)
    asker = {"bridge_id": bridge, "token_id": token}
    link = SeatLink.objects.filter(seat=seat).first()
    if link and (replace or link.token_id != token):
        link.delete()
        _shut_out_open_pages(update)
    return SeatLink.objects.get_or_create(seat=seat, defaults=asker)[0]


@contextmanager
def updating_by_link(key: str, limit: Limit) -> Iterator[tuple[GameUpdate, Seat]]:
    """The key stands in for the user and the right."""
    link = SeatLink.objects.filter(key=key).select_related("seat").first()
    if link is None:
        raise Refusal(Code.LINK_GONE, gettext(_GONE))
    limit.spend(f"seat {link.seat_id}")
    with updating(link.seat.game_id) as update:
        if not SeatLink.objects.filter(key=key).exists():  # replaced during the wait for the lock
            raise Refusal(Code.LINK_GONE, gettext(_GONE))
        yield update, update.seats[link.seat.number]


def act_by_link(key: str, usual: AnyAction, asked: BaseModel) -> None:
    """What a bridge's player does in public. In a game that a mod runs, the mod enters it."""
    with updating_by_link(key, usual.limit) as (update, seat):
        if seat.user is None:
            raise Refusal(Code.NOT_ALLOWED, gettext("This is done where the game is played."))
        usual(update, seat.user, **dict(asked))


def guess_by_link(key: str, asked: BaseModel, signed_in: int | None) -> None:
    """The mod has every link, so it matters here who is signed in."""
    fields = dict(asked)
    with updating_by_link(key, choose.limit) as (update, seat):
        make_guess(update, seat, signed_in, fields["phase"], fields["target"])


def choose_by_link(key: str, asked: BaseModel) -> None:
    fields = dict(asked)
    with updating_by_link(key, choose.limit) as (update, seat):
        phase = update.phase
        is_public = phase and phase.choices_public and fields["phase"] == phase.index
        if is_public and seat.is_name_only:
            raise Refusal(
                Code.NOT_ALLOWED, gettext("This choice is made in public, and the mod enters it.")
            )
        submit_form(
            update,
            seat,
            fields["phase"],
            {question: seat for question, seat in fields["choice"].items() if seat is not None},
            fields["lock"],
            fields["fill"],
            fields["revision"],
        )


def renew_link(update: GameUpdate, seat: Seat) -> bool:
    """Returns whether the seat had one."""
    had_one = bool(SeatLink.objects.filter(seat=seat).update(key=new_key()))
    if had_one:
        _shut_out_open_pages(update)
    return had_one


def end_links(update: GameUpdate) -> int:
    count, _ = SeatLink.objects.filter(seat__game=update.game).delete()
    if count:
        _shut_out_open_pages(update)
    return count


def _shut_out_open_pages(update: GameUpdate) -> None:
    update.link_replaced = True
    update.refresh()
