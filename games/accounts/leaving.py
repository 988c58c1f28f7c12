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
from games.groups.actions.members import forget_in_groups, leave_every_group, return_to_groups
from games.models import Game, Seat, User
from games.models.audit import Act
from games.models.causes import Cause, stored_reason
from games.models.keys import new_key
from games.reads.devices import holds_the_one_device

_ROWS = 200  # in one transaction


@transaction.atomic
def delete_account(user: User) -> None:
    _shut(user)
    User.objects.filter(pk=user.pk, erased_up_to=None).update(
        erased_up_to=0, password=make_password(None), link_key=new_key()
    )


@transaction.atomic
def ban(user: User) -> None:
    _shut(user)


def unban(users: QuerySet[User]) -> int:
    kept = list(users.filter(erased_up_to=None))
    for user in kept:
        account = User.objects.filter(pk=user.pk, erased_up_to=None)
        account.update(is_active=True, withdrawn_up_to=None)
        return_to_groups(user)
    return len(kept)


def _shut(user: User) -> None:
    """At once. The rest is a task's, which a sweep takes up until it is done."""
    begin_departure(user)
    user.is_active = False
    User.objects.filter(pk=user.pk).update(is_active=False, withdrawn_up_to=0)
    revoke(user.api_tokens.all())
    queue.send_after_commit("finish_departure", user.pk)


def departing() -> QuerySet[User]:
    return User.objects.filter(Q(withdrawn_up_to__isnull=False) | Q(erased_up_to__isnull=False))


def finish_departure(user: User) -> None:
    """A transaction for each game, so that none waits for the others."""
    is_deleted = user.erased_up_to is not None
    _leave_open_games(user, is_deleted)
    # Whatever else changed as their seat opened, such as a group's members, would say whose it was.
    left = Game.objects.filter(seats__former_players__user=user)
    if left.filter(is_anonymous=True, status=Game.Status.PLAYING).exists():
        return
    if is_deleted:
        _finish_deletion(user)
    else:
        _finish_ban(user)


def _leave_open_games(user: User, is_deleted: bool) -> None:
    done_up_to = user.withdrawn_up_to or 0  # a deletion that an older version began has none
    open_games = Game.objects.filter(pk__in=_games_of(user), pk__gt=done_up_to, ended_at=None)
    for game_id in open_games.order_by("pk").values_list("pk", flat=True):
        still_to_do = departing().filter(pk=user.pk).exclude(withdrawn_up_to__gte=game_id)
        with suppress(Game.DoesNotExist), updating(game_id) as update:
            if still_to_do.update(withdrawn_up_to=game_id):
                _withdraw(update, user, Act.ACCOUNT_DELETED if is_deleted else Act.BANNED)
                if is_deleted and _had_an_alias(update, user):
                    erase_name(update, user)  # before its ending says who was who


def _finish_ban(user: User) -> None:
    still_to_do = User.objects.filter(pk=user.pk, erased_up_to=None, withdrawn_up_to__isnull=False)
    if still_to_do.exists():
        leave_every_group(user)
    for game_id in sorted(_games_of(user)):
        with suppress(Game.DoesNotExist), updating(game_id) as update:
            if still_to_do.exists():  # unless the ban has just been lifted
                _withdraw(update, user, Act.BANNED)
    still_to_do.update(withdrawn_up_to=None)


def _finish_deletion(user: User) -> None:
    """Their games stay whole, with a placeholder for the name."""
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
    # Whoever became the host at this moment would learn whose seat had opened.
    if update.game.host_id == user.pk and not _had_an_alias(update, user):
        seating.pass_host_on(update)


def _had_an_alias(update: GameUpdate, user: User) -> bool:
    """One that is still a secret."""
    return update.game.hides_people and any(p.user_id == user.pk for p in update.former_players)
