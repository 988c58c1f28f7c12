"""The process behind a replay: it reads a record, and writes a zip of the parts to be stored.

It needs no Django, so it starts quickly. Raise `reads.replays.VERSION` when a part changes.
The parts serve every language and theme. Their only words tell the fault of an edited record.
"""

import hashlib
import json
import sys
import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from engine import RecordError, parse_record
from engine.fields import Json, Roster
from engine.house_rules import read_house_rules
from engine.records import WrongFile, check_draws, play_through, variant_of

Trail = list[tuple[Any, Any]]
TOO_LONG = {"key": "too_long"}


class TooLong(Exception):
    """The record may be valid, but it gets only so much work."""


def parts_of(raw: bytes, most_events: int | None) -> Iterator[tuple[str, Any]]:
    """Each part's name and data. A record that can't be shown has only a `problem`."""
    try:
        record = parse_record(raw)
        trail = _played(record, most_events)
        verdict = check_draws(record, trail)
    except TooLong:
        yield "problem", TOO_LONG
        return
    except WrongFile as error:
        yield "problem", {"key": error.key, "values": error.values}
        return
    except RecordError as error:
        yield "problem", {"key": "invalid", "fault": str(error)}
        return
    variant = variant_of(record)
    review = variant.review(trail)
    yield "set_up", _set_up(record)
    yield "verdict", {"difference": verdict.difference, "draws": verdict.draws}
    yield "fingerprints", [_fingerprint(each) for each in _by_seat(record, trail)]
    yield "review", review
    yield "story", _story(dict(review))
    if variant.worlds_left(review):
        for step, (state, _) in enumerate(trail):
            yield f"state/{step}", variant.dump(state)


def pack(data: Any) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=3)


def _played(record: Json, most_events: int | None) -> Trail:
    trail = []
    try:
        for entry in play_through(record):
            trail.append(entry)
            if most_events is not None and len(trail) > most_events + 1:
                raise TooLong
    except RecordError:
        # A changed draw is the cause, and the event that it made impossible is only a symptom.
        difference = check_draws(record).difference
        raise RecordError(f"{difference}, and the game can't be played on from there") from None
    return trail


def _set_up(record: Json) -> Json:
    """Without the keys that mean nothing, in which an upload may hold megabytes."""
    variant = variant_of(record)
    options = variant.record_keys({option.key: True for option in variant.options})
    known = ("format", "variant", "players", "house_rules", "seed", "commitment", *options)
    return {key: record[key] for key in known if key in record}


def _story(review: Json) -> Json:
    """The little that a game's own pages show of its review, which may hold megabytes."""
    if turn := review.get("turning_point"):
        step = review["steps"][turn["step"]]
        turn = turn | {"phase": step["phase"], "modkills": step["modkills"]}
    return {"turning_point": turn, "deaths": review.get("deaths", [])}


def _by_seat(record: Json, trail: Trail) -> list[Json]:
    """The set-up and each event, with seat numbers for names."""
    variant = variant_of(record)
    seats = Roster([str(seat) for seat in range(len(record["players"]))])
    set_up = {
        "variant": variant.key,
        "size": len(seats),
        "options": [record.get(option.key) for option in variant.options],
        "house_rules": read_house_rules(record.get("house_rules"), variant.house_rules),
        "state": variant.dump(trail[0][0]),
        # The state leaves out choices that have no effect, such as a Cal.
        "moves": [variant.write_move(move, seats) for move in variant.opening_moves(record)],
    }
    return [set_up, *(variant.write_move(move, seats) for _, move in trail[1:])]


def _fingerprint(data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def main() -> None:
    most_events = json.loads(sys.argv[1])
    with ZipFile(sys.stdout.buffer, "w") as output:
        for name, data in parts_of(sys.stdin.buffer.read(), most_events):
            output.writestr(name, pack(data))


if __name__ == "__main__":
    main()
