"""From a full lobby, through the welcome and the confirmations, to the first phase."""

import secrets
from datetime import timedelta
from math import ceil

from django.utils.translation import gettext, ngettext

from engine.draws import SEED_BYTES, commitment
from games.actions import rights, schedule
from games.actions.door import action
from games.actions.lobby.anonymity import give_aliases
from games.actions.lobby.seating import check_in_lobby
from games.actions.mod.opening import post_opening
from games.actions.play import lesson
from games.actions.play.phases import open_turn, open_welcome
from games.actions.seats import activity
from games.actions.update import GameUpdate
from games.models import Game, LobbyLine, Secret, User
from games.paces import spelled
from games.reads.permissions import anyone_may_start_from, seated
from games.reads.records import moves_made, seat_header, seed_of
from games.refusals import Code, Refusal


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@action(rights.anyone)
def start(update: GameUpdate, user: User) -> None:
    game = update.game
    check_may_start(update, user)
    if empty := game.size - len(update.seats):
        raise Refusal(
            Code.SEATS_EMPTY,
            ngettext(
                "{count} seat is still empty. Wait for more players, or add bots.",
                "{count} seats are still empty. Wait for more players, or add bots.",
                empty,
            ).format(count=empty),
        )
    _start_game(update)


def start_if_due(update: GameUpdate) -> None:
    """The start time is tried once. With seats empty, what to do is the host's choice."""
    game = update.game
    if not game.in_lobby or game.starts_at is None or update.now < game.starts_at:
        return
    if len(update.seats) == game.size:
        _start_game(update)
        return
    game.starts_at = None
    game.lobby_lines.create(topic=LobbyLine.Topic.START_MISSED, created_at=update.now)
    hosts = {game.host_id, *(mod.user_id for mod in update.mods)}
    players = {seat.user_id for seat in update.seats.values()}
    for user_id in filter(None, hosts | players):
        update.notify_person(user_id, "start_is_yours" if user_id in hosts else "start_put_off")
    update.refresh()


def _start_game(update: GameUpdate) -> None:
    game = update.game
    game.starts_at = None
    seed = new_seed()
    if game.is_anonymous:
        give_aliases(update, seed)
    state = update.variant.open(seat_header(game, seed.hex()))
    Secret.objects.create(game=game, seed=seed.hex(), state=update.variant.dump(state))
    game.status = Game.Status.PLAYING
    game.commitment = commitment(seed)
    game.daytime_stopped_at = update.now
    open_welcome(update)
    if update.in_lesson:
        lesson.play_from_the_start(update)
    post_opening(update)
    update.announce("opening")
    for news in update.variant.welcome(state):
        update.tell(news)
    for seat in update.seats.values():
        seat.confirmed = seat.is_bot or seat.is_name_only or update.in_lesson
        activity.restart_silence(update, seat)
        update.notify(seat, "started", {"case": "lesson"} if update.in_lesson else None)
    for reserve in game.waiting.all():
        update.notify_person(reserve.user_id, "now_waiting")
    begin_if_all_confirmed(update)


def check_may_start(update: GameUpdate, user: User) -> None:
    anyone_from = anyone_may_start_from(update)
    if anyone_from is None or not update.seat_held_by(user.pk) or update.game.host_id == user.pk:
        rights.host(update, user)
        check_in_lobby(update)
    elif update.now < anyone_from:
        minutes = ceil((anyone_from - update.now).total_seconds() / 60)
        wait = timedelta(minutes=minutes) if minutes < 120 else timedelta(hours=ceil(minutes / 60))
        raise Refusal(
            Code.NOT_THE_HOST,
            gettext("Only the host can do that for now. In {wait}, any player can.").format(
                wait=spelled(wait)
            ),
        )


@action(rights.player)
def confirm(update: GameUpdate, user: User) -> None:
    seat = seated(update, user.pk)
    if not update.game.in_play:
        raise Refusal(Code.NOT_IN_PLAY, gettext("There is nothing to confirm now."))
    if not seat.confirmed:
        seat.confirmed = True
        activity.note_activity(update, seat)
        update.redraw("confirmed")
        update.refresh(seat)
        begin_if_all_confirmed(update)


def begin_if_all_confirmed(update: GameUpdate) -> None:
    if schedule.welcome_is_over(update):
        begin(update)


def begin(update: GameUpdate) -> None:
    game = update.game
    if moves_made(game):
        update.hurry()  # after a modkill the stored state is needed, and only a task loads it
    else:
        open_turn(update, update.variant.open(seat_header(game, seed_of(game))), game.last_post)
