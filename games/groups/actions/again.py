"""Playing again, which is the group's next game. A table with no group becomes one by it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils.translation import gettext

from games import limits
from games.actions.lobby.create import create_game, create_practice_game
from games.actions.mod.team import appoint
from games.actions.seats.departures import hold_account
from games.actions.update import updating
from games.groups.actions.founding import create_group
from games.groups.actions.lobby import open_lobby, was_a_mod
from games.groups.actions.locking import locked
from games.groups.actions.members import add_member, add_table, check_not_removed
from games.groups.actions.next_game import lobby_opened
from games.groups.reads.again import Onward
from games.groups.reads.games import opens_to_member
from games.groups.reads.next_settings import settings_after
from games.locks import transactions
from games.models import Game, Group, Moderator, User
from games.models.games import of_a_kind
from games.reads.loaded import LoadedGame
from games.reads.succession import last_tables
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal


@dataclass(frozen=True)
class NextGame:
    game: Game  # it may have started, or be full
    is_invited: bool = False  # no membership lets them see it, but their last table does


def play_again(game_id: int, user: User) -> NextGame:
    """It passes no game's door, as a group's lock comes before a game's."""
    limits.GAMES.spend(user.pk)
    table = LoadedGame(Game.objects.get(pk=game_id))
    _check_may_play(Onward(Viewer(table, user)))
    if not table.game.kind.has_company:
        return NextGame(create_practice_game(user, table.variant, table.game.wording))
    with transactions.apart():  # so that the lock is given up between the two
        group_id = table.game.group_id or _become_a_group(table, user)
    return transactions.write(partial(_play_again, table, group_id, user))


def _play_again(table: LoadedGame, group_id: int, user: User) -> NextGame:
    """The table is over, so it was loaded with no lock. Only where it leads can have changed."""
    old = table.game
    with locked(group_id) as group:
        old.refresh_from_db(fields=["group", "leads_to_next"])
        onward = Onward(Viewer(table, user))
        _check_may_play(onward)
        seat = onward.viewer.seat
        name = seat.own_name if seat else ""
        # Anyone may sit down at a public game, which is no way into a private group.
        if onward.is_table_invited and (group.is_listed or not old.is_public):
            with suppress(Refusal):  # a full group still has them at its table
                add_member(group, user, name, numbered=True)
        if old.kind.has_lobby or (onward.game and onward.game.kind.has_lobby):
            game = open_lobby(group, user, name=name)
        else:
            game = onward.game or _start_with_the_same_names(group, table, user)
            _join_the_desk(game, onward, user)
        return NextGame(game, onward.is_table_invited and not opens_to_member(game, user.pk))


def _check_may_play(onward: Onward) -> None:
    is_over = onward.viewer.loaded.game.is_over
    if is_over and onward.may_play:
        return
    if not is_over or not onward.took_part:
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("Only those who were in this game can play it again, once it is over."),
        )
    if onward.group and onward.viewer.user:
        check_not_removed(onward.group, onward.viewer.user)
    raise Refusal(
        Code.LINK_GONE,
        gettext("This game no longer leads to the group's next. Ask for the group's link."),
    )


def _become_a_group(table: LoadedGame, asker: User) -> int:
    """Of two who ask at once, the second undoes their group and gets the first's."""
    people = {mod.user: "" for mod in table.mods}
    names = {seat.user_id: seat.own_name for seat in table.seats.values() if seat.user_id}
    users = User.objects.in_bulk(names)
    people |= {users[pk]: name for pk, name in names.items() if pk in users}
    host = table.game.host
    ungrouped = Game.objects.filter(pk=table.game.pk, group=None)
    with transaction.atomic():
        organiser = host if host and host in people and hold_account(host) else asker
        group = create_group(organiser, own_name=people.get(organiser, ""))
        if ungrouped.update(group=group, predates_group=True):
            add_table(group, people)
            return group.pk
        transaction.set_rollback(True)
    return Group.objects.get(games=table.game).pk


def _start_with_the_same_names(group: Group, table: LoadedGame, user: User) -> Game:
    """A game that began from a roster has no lobby. Its host stays its host."""
    game = group.games.filter(of_a_kind(lambda kind: not kind.has_lobby)).latest("pk")
    last = table if game == table.game else LoadedGame(game)
    if not Onward(Viewer(last, user)).took_part:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("The group has played since, and you didn't run that game.")
        )
    is_here = game.host and group.members.filter(user=game.host, user__is_active=True).exists()
    settings = settings_after(game)
    roster = _still_here(last)
    if len(roster) < game.size:
        mafia = game.variant.suggested_options(len(roster)).get("mafia")
        settings = settings.set_up_for(len(roster), mafia=mafia)
    new = create_game(
        game.host if game.host and is_here else user,
        game.variant,
        settings.preset,
        settings.pace,
        kind=game.kind,
        roster=roster,
        has_clocks=game.has_clocks,
        group=group,
        **settings.extras,
    )
    lobby_opened(group, new)
    new.refresh_from_db()
    return new


def _still_here(old: LoadedGame) -> list[str]:
    """Round one device, a modkill is someone's leaving."""
    names = [seat.name for seat in old.seats.values() if not seat.is_modkilled]
    is_fewer = old.game.kind.is_passed_round and len(names) in old.variant.sizes
    return names if is_fewer else old.names


def _join_the_desk(game: Game, onward: Onward, user: User) -> None:
    """A desk shows every secret, so revoking its links keeps even a member out."""
    if not game.kind.needs_a_mod or game.moderators.filter(user=user).exists():
        return
    if onward.is_table_invited and was_a_mod(last_tables(game.group_id), user):
        with updating(game.pk) as update:
            if not Viewer(update, user).has_seen_secrets:
                appoint(update, user, user, Moderator.Role.CO)
