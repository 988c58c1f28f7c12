"""Opening a group's next lobby, and taking a place in it. The group's lock keeps it to one."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext

from games import kinds
from games.actions.lobby import parties, seating
from games.actions.lobby.create import create_game
from games.actions.mod.team import appoint
from games.actions.seats.departures import hold_account
from games.actions.update import GameUpdate, updating
from games.groups.actions.next_game import lobby_opened
from games.groups.reads.games import open_game
from games.groups.reads.next_settings import next_settings
from games.models import Game, Group, Member, Moderator, Seat, User
from games.reads.settings import Settings
from games.reads.succession import has_a_place, last_tables
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal


def open_lobby(
    group: Group,
    user: User,
    *,
    name: str = "",
    settings: Settings | None = None,
    host: User | None = None,
) -> Game:
    """The group's one open game, with a place for `user` if it is a lobby and has room.

    The caller has checked that they may ask, and spends `limits.GAMES`. `settings` and `host` count
    only for a new lobby, whose host is otherwise the organiser. Nobody is seated unasked.
    """
    name = name or _name_in(group, user)
    tables = last_tables(group.pk)
    game = open_game(group)
    if game is None:
        game = _create(group, tables, host or _organiser(group) or user, user, settings)
        lobby_opened(group, game)
        _take_a_place(game, tables, user, name)
        _bring_the_bots(game, tables)
        _tell_the_others(group, game, tables, user)
    else:
        try:
            _take_a_place(game, tables, user, name)
        except Refusal as refusal:
            if refusal.code != Code.GAME_FULL:  # the lobby's own page offers its reserves
                raise
    game.refresh_from_db()
    return game


def _name_in(group: Group, user: User) -> str:
    member = group.members.filter(user=user).first()
    return member.name if member else user.name


def _organiser(group: Group) -> User | None:
    member = group.members.filter(is_organiser=True).first()
    return member.user if member and hold_account(member.user) else None


def was_a_mod(tables: list[Game], user: User) -> bool:
    """By the latest of those tables that they were at."""
    for table in tables:
        if mod := table.moderators.filter(user=user).first():
            return mod.role != Moderator.Role.FORMER
        if table.seats.filter(user=user).exists():
            break
    return False


def _comes_as_mod(kind: kinds.Kind, tables: list[Game], user: User) -> bool:
    return kind.has_size and was_a_mod(tables, user)


def _create(
    group: Group, tables: list[Game], host: User, opener: User, asked: Settings | None
) -> Game:
    kind, settings = (kinds.OWN_DEVICES, asked) if asked else next_settings(group)
    as_mod = _comes_as_mod(kind, tables, opener) and was_a_mod(tables, host)
    if not (as_mod or settings.variant.has_sides):
        settings = settings.but(has_graveyard=False)  # it was for the mod's guests
    return create_game(
        host,
        settings.variant,
        settings.preset,
        settings.pace,
        as_mod=as_mod,
        seats_host=False,
        kind=kind,
        group=group,
        **settings.extras,
    )


def _take_a_place(game: Game, tables: list[Game], user: User, name: str) -> None:
    with updating(game.pk) as update:
        if not update.game.in_lobby or has_a_place(update, user.pk):
            return
        if game.predates_group and not game.is_public:
            raise Refusal(
                Code.LINK_GONE, gettext("This lobby is by invitation. Ask its host for the link.")
            )
        if _comes_as_mod(game.kind, tables, user):
            _join_the_mods(update, tables, user)
            return
        seating.join_in_place_of_a_bot(update, user, name)
    _bring_friends(game, tables, user)


def _join_the_mods(update: GameUpdate, tables: list[Game], user: User) -> None:
    """The first mod leads, so a co-mod who comes early brings the lead."""
    if Viewer(update, user).has_seen_secrets:
        return  # dismissed
    host = update.game.host
    is_awaited = host and not update.mods and not Viewer(update, host).has_seen_secrets
    if host and is_awaited and host != user and was_a_mod(tables, host):
        appoint(update, user, host, Moderator.Role.LEAD)
    appoint(update, user, user, Moderator.Role.CO)


def _bring_friends(game: Game, tables: list[Game], user: User) -> None:
    """Those who shared their phone come too, while there is room."""
    own = Seat.objects.filter(game__in=tables, user=user).order_by("-game_id").first()
    if own is None:
        return
    for friend in Seat.objects.filter(game=own.game_id, device_owner=user):
        with suppress(Refusal), updating(game.pk) as update:
            seating.add_friend(update, user, friend.own_name)


def _bring_the_bots(game: Game, tables: list[Game]) -> None:
    """To a party, which has no size to fill."""
    if game.kind.has_size or not tables or game.host is None:
        return
    with updating(game.pk) as update:
        for _ in range(tables[0].seats.filter(is_bot=True).count()):
            parties.add_bot(update, game.host)


def _tell_the_others(group: Group, game: Game, tables: list[Game], opener: User) -> None:
    """Those who were at the last table hear of it there, where they may still be."""
    passed_over = {opener.pk, *group.removed.values_list("pk", flat=True)}
    in_the_chat = dict(group.outside_players.values_list("user", "runner"))
    passed_over |= in_the_chat.keys()  # their bridge tells them
    if runner := in_the_chat.get(opener.pk):  # who may have many channels
        passed_over.add(runner)
    if tables:
        with updating(tables[0].pk) as last:
            people = {seat.user_id for seat in last.seats.values() if seat.user_id}
            people |= {mod.user_id for mod in last.mods}
            for user_id in people - passed_over:
                last.notify_person(user_id, "rematch")
            passed_over |= people
            last.refresh()
    with updating(game.pk) as update:
        for member in _regulars(group).exclude(user__in=passed_over):
            update.notify_person(member.user_id, "rematch")


def _regulars(group: Group) -> QuerySet[Member]:
    """Not those whom a public table made members, and who have shown no interest since."""
    seats = Seat.objects.filter(game__group=group, user=OuterRef("user"))
    were_passing = Exists(seats.filter(game__predates_group=True, game__is_public=True))
    came_back = Exists(seats.filter(game__predates_group=False))
    strangers = group.members.filter(were_passing, ~came_back, is_organiser=False, coming="")
    return group.members.exclude(pk__in=strangers)
