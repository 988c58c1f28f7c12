"""The largest games, at each moment that some route needs. Each is a copy of the database."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice, product
from typing import Any

from django.db import connection
from django.utils import timezone

from benchmarks.locks.chat import in_a_chat
from engine.contract import Preset
from engine.superposition.claims.playback import MOST_NIGHTS, MOST_PLAYERS
from engine.superposition.claims.story import Answer
from engine.variants import variant_named
from games import kinds, limits, markup
from games.accounts.guests import create_guest
from games.actions.lobby import chat, parties, reserves, seating, start
from games.actions.lobby.create import create_game, create_practice_game
from games.actions.mod import clock, players, team, thread
from games.actions.play import choose, messages, post, vote
from games.actions.play.resolve import Resolution
from games.actions.seats import replace
from games.actions.update import updating
from games.claims.actions.entries import save_entries
from games.claims.reads.board import Filled, Source
from games.claims.reads.history import public_history
from games.desk.actions import seat_links
from games.graveyard.actions import guests, talk
from games.groups.actions import next_game
from games.groups.actions.founding import create_group
from games.groups.actions.members import add_member
from games.models import Game, Group, Moderator, User
from games.paces import LIVE
from games.reads.loaded import LoadedGame
from games.reads.parties import party_settings

NAMES = [
    f"{a.upper()}o{b}a Featherstonehaugh-Cholmon"
    for a, b in islice(product("bcdfghjkpst", repeat=2), 101)
]
_CALLS = "".join(f"@{name} " for name in NAMES[:100])
_VOTE = f"\n[b]vote: {NAMES[9]}[/b]"
_MARKUP = "[b]a[/b] *b* [i]c[/i] `d`\n"
LONGEST_POST = (
    _CALLS + _MARKUP * ((markup.MAX_LENGTH - len(_CALLS + _VOTE)) // len(_MARKUP)) + _VOTE
)
PASSWORD = "a phrase of some length"
MANY_GAMES = 500
_STILL_IN_PLAY = 20


@dataclass
class Scene:
    rows: sqlite3.Connection
    code: str

    def enter(self) -> LoadedGame:
        self.rows.backup(connection.connection)
        return LoadedGame(Game.objects.get(code=self.code))


def make_people() -> dict[str, User]:
    """By their part. The last three sit at the first seats."""
    parts = ("mod", "co-mod", "backup", "newcomer", "reserve", "guest", "account")
    people = {part: create_guest(f"The {part} person") for part in parts}
    people |= {part: create_guest(NAMES[n]) for n, part in enumerate(("first", "player", "dead"))}
    account = people["account"]
    account.username = "account"
    account.email = "a@example.com"
    account.is_guest = False
    account.set_password(PASSWORD)
    account.save()
    return people


def make_scenes(people: dict[str, User]) -> dict[str, Scene]:
    scenes = {}
    for story in (_on_own_devices, _from_rosters, _at_a_party, _with_a_full_board, in_a_chat):
        for name, game in story(people):
            scenes[name] = _scene_of(game)
    return scenes


def with_many_games(scene: Scene, user: User) -> Scene:
    """The scene's own game is one of theirs. The others are small, and most are over."""
    game = scene.enter().game
    variant = variant_named("superposition")
    others = [create_practice_game(user, variant, game.wording).pk for _ in range(MANY_GAMES - 1)]
    over = Game.objects.filter(pk__in=others[_STILL_IN_PLAY:])
    over.update(status=Game.Status.ABANDONED, ended_at=timezone.now())
    return _scene_of(game)


def _scene_of(game: Game) -> Scene:
    scene = Scene(sqlite3.connect(":memory:"), game.code)
    connection.connection.backup(scene.rows)
    return scene


def _largest(variant_key: str, host: User, **how: Any) -> Game:
    variant = variant_named(variant_key)
    size = variant.sizes[-1]
    options = variant.classic.options | variant.suggested_options(size)
    rules = {"scoreboard": "numbered", "firm_deadlines": False} if variant.has_sides else {}
    if "kind" in how:
        how |= {"roster": NAMES[:size], "has_clocks": False}
    return create_game(host, variant, Preset(size, options, rules), LIVE.with_a_mod(), **how)


def _on_own_devices(people: dict[str, User]) -> Iterator[tuple[str, Game]]:
    mod, first, player, dead = (people[part] for part in ("mod", "first", "player", "dead"))
    flags = {"is_public": True, "has_graveyard": True, "opening_post": LONGEST_POST}
    game = _largest("superposition", mod, as_mod=True, **flags)
    yield "empty lobby", game
    seated = [first, player, dead, *map(create_guest, NAMES[3:99])]
    with updating(game.pk) as update:
        for user in seated[:-1]:
            seating.join(update, user, user.name)
        seating.add_friend(update, first, NAMES[99])
        chat.say(update, player, "Hello")
    yield "lobby", game
    lobby = _scene_of(game)
    Game.objects.filter(pk=game.pk).update(host=people["account"], group=create_group(mod))
    game.moderators.all().delete()
    yield "lobby with no host yet", game
    lobby.enter()
    with updating(game.pk) as update:
        seating.join(update, seated[-1], seated[-1].name)
        replace.join_waiting_list(update, people["reserve"], "Reserve")
    yield "full lobby", game
    full = _scene_of(game)
    with updating(game.pk) as update:
        update.game.size = 5
        update.game.options = update.game.options | {"mafia": 1}
        reserves.fit_to_size(update)
    yield "many reserves", game
    full.enter()
    Game.objects.update(is_anonymous=True, day_length=timedelta(days=1))
    User.objects.update(email="a@example.com", is_guest=False)  # slow days also queue mail
    yield "anonymous lobby", game
    full.enter()
    with updating(game.pk) as update:
        start.start(update, mod)
        for user in (first, *seated[2:]):
            start.confirm(update, user)
    yield "welcome", game
    with updating(game.pk) as update:
        start.confirm(update, player)
    yield "night", game
    _end_phase(game)
    _put_out(game, mod, 2)
    with updating(game.pk) as update:
        team.appoint(update, mod, people["co-mod"], Moderator.Role.CO)
        team.appoint(update, mod, people["backup"], Moderator.Role.BACKUP)
        post.write_post(update, player, "Good morning")
        messages.write_to_mods(update, player, "A question")
        players.open_seat(update, mod, update.seats[5])
        players.invite_to_seat(update, mod, update.seats[5])
        guests.invite_guest(update, mod)
        guests.admit(update, people["guest"], "Guest")
        talk.write_in_graveyard(update, mod, "Boo")
        update.seats[1].messages.update(created_at=update.now - timedelta(days=1))
    game.audit.update(created_at=update.now - timedelta(days=1))
    yield "day", game
    day = _scene_of(game)
    _put_out(game, mod, 98)
    yield "day with a friend out", game
    day.enter()
    with updating(game.pk) as update:
        thread.hide(update, mod, 1, "Rude")
        talk.hide_in_graveyard(update, mod, 1, "Rude")
        clock.pause_game(update, mod)
    yield "pause", game
    with updating(game.pk) as update:
        for part in ("backup", "co-mod", "mod"):
            team.step_down(update, people[part])
    yield "pause with no mod", game
    with updating(game.pk) as update:
        clock.resume_game(update, first)
    yield "day with no mod", game
    day.enter()
    with updating(game.pk) as update:
        assert update.phase is not None
        for seat in update.living[-update.count.thresholds.majority :]:
            vote.cast_vote(update, seat, update.phase.index, 9)
    yield "twilight", game
    with updating(game.pk) as update:
        clock.abandon(update, mod, "Enough")
    yield "ending", game
    ending = _scene_of(game)
    _fill_a_group(game, people)
    yield "full group", game
    ending.enter()


def _fill_a_group(game: Game, people: dict[str, User]) -> None:
    """It has one place left, and the game's code, so that one code serves every route."""
    group = create_group(people["mod"])
    for number in range(limits.MEMBERS_PER_GROUP - 2):
        add_member(group, create_guest(f"Member {number}"), numbered=True)
    group.removed.add(people["guest"])
    User.objects.filter(memberships__group=group).update(email="a@example.com")
    next_game.set_time(group, timezone.now() + timedelta(days=1))
    Group.objects.filter(pk=group.pk).update(code=game.code, is_listed=True)


def _from_rosters(people: dict[str, User]) -> Iterator[tuple[str, Game]]:
    mod = people["mod"]
    game = _largest("superposition", mod, kind=kinds.MOD_RUN)
    yield "desk with no links", game
    with updating(game.pk) as update:
        seat_links.turn_links_on(update, mod)
    yield "desk", game
    _end_phase(game)
    yield "desk by day", game
    _put_out(game, mod, 0)
    yield "desk with a player out", game
    with updating(game.pk) as update:
        clock.abandon(update, mod, "Enough")
    yield "desk's ending", game
    for name, kind in (("gods' desk", kinds.MOD_RUN), ("gods' device", kinds.ONE_DEVICE)):
        game = _largest("gods", mod, kind=kind)
        while not (loaded := _reloaded(game)).is_day:
            assert loaded.phase is not None
            yield f"{name}, {loaded.phase.kind}", game
            _end_phase(game)
        yield f"{name}, day", game
    with updating(game.pk) as update:
        Resolution(update).end_phase()
    yield "gods' device, night", game
    yield "device", _largest("superposition", mod, kind=kinds.ONE_DEVICE)


def _at_a_party(people: dict[str, User]) -> Iterator[tuple[str, Game]]:
    host = people["first"]
    usual = party_settings(variant_named("superposition"))
    game = create_game(host, usual.variant, usual.preset, usual.pace, kind=kinds.PARTY)
    with updating(game.pk) as update:
        for name in NAMES[1 : game.size]:
            seating.join(update, create_guest(name), name)
    yield "party's lobby", game
    with updating(game.pk) as update:
        parties.start_with_any_lesson(update, host)
    yield "party's lesson", game
    with updating(game.pk) as update:
        start.begin(update)
    yield "party's night", game


def _with_a_full_board(people: dict[str, User]) -> Iterator[tuple[str, Game]]:
    """Each names the same victim every night and nobody votes, so nobody goes out."""
    host = people["player"]
    variant = variant_named("superposition")
    size = MOST_PLAYERS[2]  # with a cop and a doctor, which gives the most cells
    options = variant.classic.options | {"doctor": True, "hunter": True}
    preset = Preset(size, options, {"fate_after": 0, "first_night_kills": True})
    game = create_game(host, variant, preset, LIVE)
    with updating(game.pk) as update:
        seating.fill_with_bots(update, host)
        start.start(update, host)
        start.confirm(update, host)
    for night in range(MOST_NIGHTS):
        if night:
            _end_phase(game)
        with updating(game.pk) as update:
            assert update.phase is not None
            for seat in update.living:
                kill = {"kill": (seat.number + 1) % size}
                choose.submit_form(update, seat, update.phase.index, kill, lock=False)
        _end_phase(game)
    loaded = _reloaded(game)
    entries = {
        cell: Filled(Answer(() if ask.is_optional else tuple(ask.options[:1])), Source.GUESS)
        for cell, ask in public_history(loaded).asks.items()
    }
    save_entries(loaded.seats[0], entries)
    yield "full board", game


def _put_out(game: Game, mod: User, number: int) -> None:
    """It ends by day."""
    with updating(game.pk) as update:
        players.order_modkill(update, mod, update.seats[number], "Rude")
    with updating(game.pk) as update:
        Resolution(update).modkill(update.seats[number])
    while not _reloaded(game).is_day:
        _end_phase(game)


def _reloaded(game: Game) -> LoadedGame:
    return LoadedGame(Game.objects.get(pk=game.pk))


def _end_phase(game: Game) -> None:
    with updating(game.pk) as update:
        assert update.phase is not None
        if update.phase.kind == "setup":
            for seat in update.living:
                choose.submit_form(update, seat, update.phase.index, {}, False, fill_the_rest=True)
        Resolution(update).end_phase()
