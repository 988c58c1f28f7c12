"""Bans, and the end of an account."""

from contextlib import suppress

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import SET_NULL, Q, QuerySet

from games import queue
from games.accounts.erasure import erase_name
from games.accounts.signing_in import failed_sign_ins
from games.accounts.tokens import revoke
from games.actions.lobby import seating
from games.actions.mod.team import remove_mod
from games.actions.play.resolve import close_game
from games.actions.seats.departures import begin_departure
from games.actions.seats.replace import leave_waiting_list, open_seat, release_friends
from games.actions.update import GameUpdate, updating
from games.groups.actions.members import forget_in_groups, leave_every_group
from games.models import Game, Seat, User
from games.models.audit import Act
from games.models.causes import Cause, stored_reason
from games.models.keys import new_key
from games.reads.devices import holds_the_one_device

_ROWS = 200  # in one transaction


@transaction.atomic
def delete_account(user: User) -> None:
    """It is shut at once. The rest is a task's, which a sweep takes up if it is interrupted."""
    begin_departure(user)
    User.objects.filter(pk=user.pk, erased_up_to=None).update(
        erased_up_to=0, is_active=False, password=make_password(None), link_key=new_key()
    )
    revoke(user.api_tokens.all())
    queue.send_after_commit("finish_deletion", user.pk)


def finish_deletion(user: User) -> None:
    """A transaction for each game. They stay whole, with a placeholder for the name."""
    account = User.objects.filter(pk=user.pk)
    forget_in_groups(user)
    for game_id in sorted(_games_of(user)):
        still_to_do = account.filter(erased_up_to__lt=game_id)
        with suppress(Game.DoesNotExist), updating(game_id) as update:
            if still_to_do.update(erased_up_to=game_id):
                _withdraw(update, user, Act.ACCOUNT_DELETED)
                erase_name(update, user)
    _detach_rows(user)
    with transaction.atomic():
        failed_sign_ins(user).delete()
        # Locked, so that no request of theirs adds a row that the deletion has not seen.
        for locked in account.select_for_update():
            locked.delete()


def _detach_rows(user: User) -> None:
    """What deleting the user would do in one transaction, to any number of rows."""
    for table in apps.get_app_config("games").get_models():
        for key in table._meta.concrete_fields:
            if key.related_model is User:
                theirs = table._base_manager.filter(**{key.name: user})
                while batch := list(theirs.order_by().values_list("pk", flat=True)[:_ROWS]):
                    rows = theirs.filter(pk__in=batch)
                    if key.remote_field and key.remote_field.on_delete is SET_NULL:
                        rows.update(**{key.name: None})
                    else:
                        rows.delete()


@transaction.atomic
def ban(user: User) -> None:
    begin_departure(user)
    leave_every_group(user)
    games = Game.objects.select_for_update(no_key=True).filter(pk__in=_games_of(user))
    game_ids = list(games.order_by("pk").values_list("pk", flat=True))
    user.is_active = False
    User.objects.filter(pk=user.pk).update(is_active=False)
    revoke(user.api_tokens.all())
    for game_id in game_ids:
        with updating(game_id) as update:
            _withdraw(update, user, Act.BANNED)


def unban(users: QuerySet[User]) -> int:
    return users.filter(erased_up_to=None).update(is_active=True)


def _games_of(user: User) -> set[int]:
    """Every game that knows them. None is added once their departure has begun."""
    return {
        *user.seats.values_list("game", flat=True),
        *user.moderating.values_list("game", flat=True),
        *user.former_seats.values_list("seat__game", flat=True),
        *user.waiting.values_list("game", flat=True),
        *user.lobby_lines.values_list("game", flat=True),
        *user.graveyards.values_list("game", flat=True),
        *user.posts.values_list("game", flat=True),
        *Game.objects.filter(Q(host=user) | Q(named_after=user)).values_list("pk", flat=True),
    }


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
