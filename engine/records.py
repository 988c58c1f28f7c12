"""Game records: reading them, and replaying them. docs/records.md has the format."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from engine.contract import Preset
from engine.draws import commitment
from engine.errors import RecordError, RuleError, quoted
from engine.fields import Json, Roster, read_seed, required, whole_number
from engine.variants import AnyVariant, variant_named
from engine.verification import Redraw, Verdict
from engine.words import gettext, gettext_noop

FORMAT = 2  # the newest that is read. A game is written in the oldest that can hold it.
MAX_RECORD_BYTES = 5_000_000
# Translators: it follows "That isn't a valid record:".
TOO_LARGE = gettext_noop("the file is too large: a record is at most 5 MB")
_FILE_FAULTS = {
    # Translators: it follows "That isn't a valid record:".
    "empty": gettext_noop("the file is empty"),
    # Translators: it follows "That isn't a valid record:".
    "encoding": gettext_noop(
        "the file is not UTF-8 or UTF-16 text (byte {byte}); save it as UTF-8"
    ),
    # Translators: it follows "That isn't a valid record:". The detail is in English.
    "json": gettext_noop("not valid JSON at line {line}, column {column}: {detail}"),
}


class WrongFile(RecordError):
    """Anyone can choose a wrong file, so its key and values can be stored, and worded later."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(gettext(_FILE_FAULTS[key]).format_map(values))
        self.key = key
        self.values = values


def format_of(variant: AnyVariant, preset: Preset) -> int:
    chosen = preset.options | preset.house_rules
    rules = (*variant.options, *variant.house_rules)
    used = [r for r in rules if chosen.get(r.key, r.default) != r.default]
    return max((rule.format for rule in used), default=1)


def header(variant: AnyVariant, preset: Preset, players: Sequence[str], seed: bytes) -> Json:
    """A record before its events."""
    defaults = {rule.key: rule.default for rule in variant.house_rules}
    return {
        "format": format_of(variant, preset),
        "variant": variant.key,
        "players": list(players),
        **variant.record_keys(preset.options),
        "house_rules": {k: v for k, v in preset.house_rules.items() if v != defaults.get(k)},
        "seed": seed.hex(),
        "commitment": commitment(seed),
    }


def check_size(raw: bytes) -> None:
    if len(raw) > MAX_RECORD_BYTES:
        raise RecordError(gettext(TOO_LARGE))


def parse_record(raw: bytes) -> Json:
    """Turn a file's bytes into a record. `replay` checks what it says."""
    check_size(raw)
    if not raw.strip():
        raise WrongFile("empty")
    try:
        # Given bytes, json takes UTF-8, UTF-16 and UTF-32, with or without a byte-order mark.
        record = json.loads(raw, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except UnicodeDecodeError as error:
        raise WrongFile("encoding", byte=error.start) from None
    except json.JSONDecodeError as error:
        raise WrongFile("json", line=error.lineno, column=error.colno, detail=error.msg) from None
    except RecursionError:
        raise RecordError("the JSON is nested too deeply to be a record") from None
    except ValueError:
        raise RecordError("the JSON holds a number too long to be part of a record") from None
    record = _as_object(record)
    # A file of known answers holds its record, or its case of claims, beside the answers.
    for key in ("record", "case"):
        if key in record and "format" not in record:
            return _as_object(record[key])
    return record


def replay(record: Json) -> list[Json]:
    """Return the start of a game, and its state after each event."""
    variant = variant_of(record)
    return [variant.step(state, move) for state, move in play_through(record)]


def verify(record: Json, trail: Sequence[tuple[Any, Any]] = ()) -> str | None:
    """Name the first thing that the seed doesn't bear out, or return None for a fair record."""
    return check_draws(record, trail).difference


def check_draws(record: Json, trail: Sequence[tuple[Any, Any]] = ()) -> Verdict:
    """Each event is checked before it is played: a changed draw can make the rest impossible."""
    states = iter(trail or play_through(record))
    draws = Counter[str]()
    first, _ = next(states)
    if broken := _broken_commitment(record):
        for _ in states:
            pass  # an invalid record is still an error
        return Verdict(broken, draws)
    for place, redrawn in _redraws(record, first, states):
        if redrawn.difference:
            return Verdict(f"{place}{redrawn.difference}", draws)
        draws[redrawn.kind] += 1
    return Verdict(None, draws)


def _broken_commitment(record: Json) -> str | None:
    promised = record.get("commitment")
    if promised is None:
        return 'the record has no "commitment" to check its seed against'
    if not isinstance(promised, str) or promised.lower() != commitment(read_seed(record)):
        return "the commitment is not the SHA-256 of the seed"
    return None


def _redraws(
    record: Json, state: Any, later: Iterator[tuple[Any, Any]]
) -> Iterator[tuple[str, Redraw]]:
    variant = variant_of(record)
    moves = list(_moves(record))  # a malformed event is an error, wherever it is
    for redrawn in variant.redraw_set_up(record):
        yield "", redrawn
    for number, move in enumerate(moves, 1):
        with blaming(f"event {number}: "):
            redraws = list(variant.redraw(state, move))
        for redrawn in redraws:
            yield f"event {number} ({variant.turn(state).title}): ", redrawn
        state, _ = next(later)


def variant_of(record: Json) -> AnyVariant:
    with blaming(""):
        version = whole_number(_as_object(record), "format")
        if version > FORMAT:
            raise RuleError(
                f"format {quoted(version)} is newer than this version reads ({FORMAT});"
                " upgrade Quantum Mafia"
            )
        if version < 1:
            raise RuleError(f"there is no format {quoted(version)}")
        return variant_named(required(record, "variant"))


def play_through(record: Json) -> Iterator[tuple[Any, Any]]:
    """Yield each state of a game, with the move that led to it (None at the start)."""
    variant = variant_of(record)
    with blaming(""):
        Roster(required(record, "players"))
        state = variant.start(record)
        events = required(record, "events")
        if not isinstance(events, list):
            raise RuleError(f'"events" must be a list, not {quoted(events)}')
    yield state, None
    for number, move in enumerate(_moves(record), 1):
        with blaming(f"event {number}: "):
            outcome = variant.apply(state, move)
        state = outcome.state
        yield state, outcome.move


def _moves(record: Json) -> Iterator[Any]:
    """The events as they were recorded, in a record whose set-up is valid."""
    variant = variant_of(record)
    roster = Roster(record["players"])
    for number, event in enumerate(record["events"], 1):
        with blaming(f"event {number}: "):
            if not isinstance(event, dict):
                raise RuleError(f"an event must be an object, not {quoted(event)}")
            move = variant.read_move(event, roster)
        yield move


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RecordError(f"{place}{error}") from None


def _as_object(record: object) -> Json:
    if not isinstance(record, dict):
        raise RecordError(f"a record must be a JSON object, not {quoted(record)}")
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    result: Json = {}
    for key, value in pairs:
        if key in result:
            raise RecordError(f"the key {quoted(key)} appears twice in one object")
        result[key] = value
    return result
