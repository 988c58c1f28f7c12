"""Bans, and the end of an account."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts.erasure import erase_name
from games.accounts.signing_in import failed_sign_ins
from games.accounts.tokens import revoke
from games.actions.lobby import seating
from games.actions.mod.team import remove_mod
from games.actions.play.resolve import close_game
from games.actions.seats.departures import begin_departure
from games.actions.seats.replace import leave_waiting_list, open_seat, release_friends
from games.actions.update import GameUpdate, updating
from games.models import Game, Seat, User
from games.models.audit import Act
from games.models.causes import Cause, stored_reason
from games.reads.devices import holds_the_one_device


@transaction.atomic
def delete_account(user: User) -> None:
    """The games that they played stay whole, under a placeholder."""
    for game_id in _lock_games_of(user):
        with updating(game_id) as update:
            _withdraw(update, user, Act.ACCOUNT_DELETED)
            erase_name(update, user)
    revoke(user.api_tokens.all())
    failed_sign_ins(user).delete()
    # Locked, so that no request of theirs adds a row that the deletion has not seen.
    for account in User.objects.select_for_update().filter(pk=user.pk):
        account.delete()


@transaction.atomic
def ban(user: User) -> None:
    game_ids = _lock_games_of(user)
    user.is_active = False
    User.objects.filter(pk=user.pk).update(is_active=False)
    revoke(user.api_tokens.all())
    for game_id in game_ids:
        with updating(game_id) as update:
            _withdraw(update, user, Act.BANNED)


def unban(users: QuerySet[User]) -> int:
    return users.update(is_active=True)


def _lock_games_of(user: User) -> list[int]:
    """Every game that knows them. None can be added to these until the transaction ends."""
    begin_departure(user)
    ids = {
        *user.seats.values_list("game", flat=True),
        *user.moderating.values_list("game", flat=True),
        *user.former_seats.values_list("seat__game", flat=True),
        *user.waiting.values_list("game", flat=True),
        *user.lobby_lines.values_list("game", flat=True),
        *user.graveyards.values_list("game", flat=True),
        *user.posts.values_list("game", flat=True),
        *Game.objects.filter(Q(host=user) | Q(named_after=user)).values_list("pk", flat=True),
    }
    games = Game.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return list(games.values_list("pk", flat=True))


def _withdraw(update: GameUpdate, user: User, act: Act) -> None:
    leave_waiting_list(update, user)
    seat = update.seat_held_by(user.pk)
    if update.mod_role(user.pk) and not update.game.is_over:
        remove_mod(update, user, act, by=None)
    if seat and update.game.in_lobby:
        seating.leave(update, user)
    elif seat and update.game.in_play and not seat.is_out:
        open_seat(update, seat, Seat.Opened.FORCED)
    if holds_the_one_device(update.game, user.pk) and update.game.in_play:
        close_game(update, Game.Status.ABANDONED, stored_reason(Cause.DEVICE_GONE))
    release_friends(update, user.pk)
    if update.game.host_id == user.pk:
        seating.pass_host_on(update)
