"""Playing again. The first to ask opens a new lobby, and each who follows gets a place in it.

A game that began from a roster has no lobby: it starts again at once, with the same names.
"""

from contextlib import suppress

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.lobby import parties, seating
from games.actions.lobby.create import create_game, create_practice_game
from games.actions.mod.team import appoint
from games.actions.update import GameUpdate, updating
from games.models import Game, Moderator, Seat, User
from games.reads.devices import on_device_of
from games.reads.loaded import LoadedGame
from games.reads.parties import for_the_next_party
from games.reads.settings import Settings
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal


@action(rights.anyone, limits.GAMES)
def play_again(update: GameUpdate, user: User) -> Game:
    old = update.game
    seat = update.seat_held_by(user.pk)
    if old.kind.has_lobby:
        took_part = bool(seat or update.mod_role(user.pk))
    else:
        took_part = bool(update.mod_role(user.pk)) or old.host_id == user.pk
    if not old.is_over or not took_part:
        raise Refusal(
            Code.NOT_ALLOWED, "Only those who were in this game can play it again, once it is over."
        )
    if not old.kind.has_company:
        return create_practice_game(user, old.variant)
    if old.rematch is None or old.rematch.is_over:
        return _open_table(update, user, seat)
    if not old.kind.has_lobby:
        return _join_the_mods(old, user)
    if Viewer(LoadedGame(old.rematch), user).has_seen_secrets:
        return old.rematch
    if not may_follow(old):
        raise Refusal(
            Code.LINK_GONE, "The host has replaced the new table's link. Ask them for the new one."
        )
    # If there is no place for them, the new table's own page shows why.
    with suppress(Refusal), updating(old.rematch.pk) as new:
        if seat:
            seating.join_in_place_of_a_bot(new, user, seat.own_name)
        elif new.game.in_lobby:
            appoint(new, user, user, Moderator.Role.CO)
    _bring_friends(update, user, old.rematch)
    return old.rematch


def _bring_friends(old: GameUpdate, user: User, game: Game) -> None:
    """Those who shared their phone come too, while there is room."""
    for friend in on_device_of(old, user.pk) if old.seat_held_by(user.pk) else ():
        with suppress(Refusal), updating(game.pk) as new:
            if new.seat_held_by(user.pk):
                seating.add_friend(new, user, friend.own_name)


def may_follow(old: Game) -> bool:
    return old.rematch is not None and (old.rematch.is_public or still_invites(old))


def still_invites(old: Game) -> bool:
    return old.rematch is not None and old.rematch.invite_key == old.rematch_key


def _join_the_mods(old: Game, user: User) -> Game:
    assert old.rematch is not None
    if old.kind.needs_a_mod and old.rematch.host_id != user.pk and may_follow(old):
        with suppress(Refusal), updating(old.rematch.pk) as new:
            if not any(mod.user_id == user.pk for mod in new.moderators):
                appoint(new, user, user, Moderator.Role.CO)
    return old.rematch


def _still_here(old: GameUpdate) -> list[str]:
    """Round one device, a modkill is someone's leaving."""
    names = [seat.name for seat in old.seats.values() if not seat.is_modkilled]
    is_fewer = old.game.kind.is_passed_round and len(names) in old.variant.sizes
    return names if is_fewer else old.names


def _open_table(update: GameUpdate, user: User, seat: Seat | None) -> Game:
    old = update.game
    # The start time and the posts were about the old game alone.
    settings = Settings.of(old).but(starts_at=None, sign_up_post="", opening_post="")
    if seat and not old.variant.has_sides:
        settings = settings.but(has_graveyard=False)  # it was for the mod's guests
    if not (old.kind.has_size or old.is_gathering):
        settings = for_the_next_party(settings)
    has_lobby = old.kind.has_lobby
    roster = [] if has_lobby else _still_here(update)
    if roster and len(roster) < old.size:
        mafia = old.variant.suggested_options(len(roster)).get("mafia")
        settings = settings.set_up_for(len(roster), mafia=mafia)
    game = create_game(
        user,
        old.variant,
        settings.preset,
        settings.pace,
        as_mod=has_lobby and seat is None,
        kind=old.kind,
        roster=roster,
        has_clocks=old.has_clocks,
        name=seat.own_name if seat else "",
        **settings.extras,
    )
    Game.objects.filter(pk=game.pk).update(named_after=old.named_after_id)
    _bring_friends(update, user, game)
    if not old.kind.has_size:
        with updating(game.pk) as new:
            for _ in range(sum(other.is_bot for other in update.seats.values())):
                parties.add_bot(new, user)
    old.rematch = game
    old.rematch_key = game.invite_key
    for other in update.seats.values():
        if has_lobby and other is not seat:
            update.notify(other, "rematch")
    update.refresh()
    return game
