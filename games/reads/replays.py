"""Getting a stored replay. The first to ask has a task build it, and all who ask wait for that."""

import hashlib
import json
import time
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.db import connection
from django.utils.translation import gettext

from engine import RecordError
from engine.contract import Reviewed, ReviewStep
from engine.fields import Json
from engine.records import WrongFile
from engine.variants import AnyVariant, variant_named
from engine.verification import Verdict
from games import queue
from games.locks.admission import step_aside
from games.models import Game, ReplayPart, StoredReplay
from games.reads.loaded import LoadedGame
from games.reads.records import playable_record
from games.refusals import Code, Refusal

VERSION = 5  # raise it when a review or a stored state changes, and replays are built again
PATIENCE_SECONDS = 45  # a proxy commonly gives up at 60
_LOOK_EVERY_SECONDS = 0.2
_ASK_EVERY_SECONDS = 1  # a task may be lost, or find that another replay is being built


class NotReady(Refusal):
    status = 503

    def __init__(self) -> None:
        message = gettext("This replay isn't ready yet. Try again in a minute.")
        super().__init__(Code.NOT_READY, message)


class TooLongToShow(RecordError):
    """The record may be valid, but it gets only so much work."""


class Replay:
    """Each part is loaded when it is first used."""

    def __init__(self, key: str) -> None:
        self.key = key
        self._parts = ReplayPart.objects.filter(replay=key)

    @cached_property
    def set_up(self) -> Json:
        """The record, without its events."""
        return dict(self.part("set_up"))

    @property
    def variant(self) -> AnyVariant:
        return variant_named(self.set_up["variant"])

    @property
    def names(self) -> list[str]:
        return list(self.set_up["players"])

    @cached_property
    def review(self) -> Reviewed[ReviewStep]:
        review: Reviewed[ReviewStep] = self.part("review")
        return review

    @cached_property
    def verdict(self) -> Verdict:
        stored = self.part("verdict")
        return Verdict(stored["difference"], Counter(stored["draws"]))

    @property
    def fingerprints(self) -> list[str]:
        """Of the set-up and of each event, whatever the players are called."""
        return list(self.part("fingerprints"))

    def state_at(self, step: int) -> Any:
        """Only a game with worlds has its states stored."""
        return self.variant.load(self.set_up, self.part(f"state/{step}"))

    def has(self, name: str) -> bool:
        return self._parts.filter(name=name).exists()

    def part(self, name: str) -> Any:
        for packed in self._parts.filter(name=name).values_list("packed", flat=True):
            return json.loads(zlib.decompress(packed))
        raise NotReady  # it was dropped a moment ago


def replay_of_game(loaded: LoadedGame, patience: float | None = None) -> Replay | None:
    """None for a game with no record. Raises NotReady, or RecordError if it is too long."""
    game = loaded.game
    if not game.is_over:
        raise ValueError("a replay stays secret until its game is over")
    key = _key_of_game(loaded)
    if not StoredReplay.objects.filter(key=key).exists():
        record = playable_record(loaded)
        if record is None:
            return None
        _ask_for(key, game, zlib.compress(json.dumps(record).encode()))
    return _awaited(key, patience)


class Story(NamedTuple):
    turning_point: Json | None = None
    deaths: Sequence[Json] = ()
    is_awaited: bool = False


def story_of_game(loaded: LoadedGame) -> Story:
    """For a game's own pages, which neither ask for a replay nor wait for one."""
    if loaded.game.ending_facts is None:
        return Story()
    replay = Replay(_key_of_game(loaded))
    try:
        return Story(**replay.part("story"))
    except NotReady:
        return Story(is_awaited=not replay.has("problem"))


def replay_of_upload(packed: bytes) -> Replay:
    """Raises NotReady or RecordError."""
    key = upload_key(packed)
    _ask_for(key, None, packed)
    return _awaited(key)


def upload_key(packed: bytes) -> str:
    return _key(b"upload", packed)


def let_go_of_the_database() -> None:
    """Before a wait, or ten people's waits would empty the pool."""
    if getattr(connection, "pool", None):
        connection.close()


def _key_of_game(loaded: LoadedGame) -> str:
    # Its moves can't change any more, but a deleted account changes a name.
    return _key(b"game", json.dumps([loaded.game.code, loaded.names]).encode())


def _key(kind: bytes, content: bytes) -> str:
    return hashlib.sha256(b"%d %b %b" % (VERSION, kind, content)).hexdigest()


def _ask_for(key: str, game: Game | None, packed: bytes) -> None:
    fields = {"version": VERSION, "game": game, "is_upload": game is None, "packed_record": packed}
    StoredReplay.objects.only("key").get_or_create(key=key, defaults=fields)


def _awaited(key: str, patience: float | None = None) -> Replay:
    stop = time.monotonic() + (PATIENCE_SECONDS if patience is None else patience)
    asked = StoredReplay.objects.filter(key=key).only("is_built")
    ask_at = time.monotonic()
    while (stored := asked.first()) and not stored.is_built:
        if time.monotonic() > stop:
            raise NotReady
        if time.monotonic() < ask_at:
            step_aside()
            let_go_of_the_database()
            time.sleep(_LOOK_EVERY_SECONDS)
        elif queue.send("build_replay", key):
            ask_at = time.monotonic() + _ASK_EVERY_SECONDS
        else:
            raise NotReady
    if stored is None:  # its task crashed
        raise NotReady
    replay = Replay(key)
    if replay.has("problem"):
        raise _error_for(replay.part("problem"))
    return replay


def _error_for(problem: Json) -> RecordError:
    if problem["key"] == "too_long":
        return TooLongToShow()
    if problem["key"] == "invalid":
        return RecordError(problem["fault"])
    return WrongFile(problem["key"], **problem["values"])
