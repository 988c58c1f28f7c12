"""A game's record in the database, and the engine state that is cached beside it."""

from typing import Any

from engine import RecordError
from engine.fields import Json, Roster
from engine.records import header, play_through
from games.models import Game, Move, Secret
from games.reads.loaded import LoadedGame


def seat_roster(game: Game) -> Roster:
    return Roster([str(number) for number in range(game.size)])


def seat_header(game: Game, seed: str) -> Json:
    return header(game.variant, game.preset, seat_roster(game).names, bytes.fromhex(seed))


def seed_of(game: Game) -> str:
    return Secret.objects.values_list("seed", flat=True).get(game=game)


def moves_made(game: Game) -> int:
    return Secret.objects.values_list("moves", flat=True).get(game=game)


def load_state(game: Game, secret: Secret) -> Any:
    """This can take a second, so no request calls it."""
    variant = game.variant
    start = seat_header(game, secret.seed)
    state = variant.load(start, secret.state)
    if state is None:
        state = variant.open(start)
        for move in moves_of(game)[: secret.moves]:  # another worker may have added one
            state = variant.apply(state, move).state
    return state


def export_record(loaded: LoadedGame) -> Json:
    """The record under the players' names. It holds the seed, so only after the end."""
    game = loaded.game
    if not game.is_over:
        raise ValueError("a record stays secret until its game is over")
    seed = bytes.fromhex(seed_of(game))
    start = header(game.variant, game.preset, loaded.names, seed) | {"title": game.title}
    return game.variant.assemble(start, moves_of(game), Roster(loaded.names))


def playable_record(loaded: LoadedGame) -> Json | None:
    """A game of Gods that was over before its realms were appointed has no record."""
    record = export_record(loaded)
    try:
        next(play_through(record))
    except RecordError:
        return None
    return record


def moves_of(game: Game) -> list[Any]:
    roster = seat_roster(game)
    rows = Move.objects.filter(game=game).order_by("number")
    return [game.variant.read_move(row.event, roster) for row in rows]
