"""Reading the parts of a record, with errors that name what is wrong."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from engine.errors import RuleError, quoted

Json = dict[str, Any]
MAX_PLAYERS = 100
MAX_NAME = 200


def required(source: Mapping[str, Any], key: str) -> Any:
    if key not in source:
        raise RuleError(f'"{key}" is missing')
    return source[key]


def whole_number(source: Mapping[str, Any], key: str) -> int:
    value = required(source, key)
    # JSON has one kind of number, and some writers save 3 as 3.0.
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise RuleError(f'"{key}" must be a whole number, not {quoted(value)}')


def read_seed(record: Mapping[str, Any]) -> bytes:
    seed = required(record, "seed")
    if not isinstance(seed, str) or not re.fullmatch(r"[0-9a-fA-F]{64}", seed):
        raise RuleError(f'"seed" must be 64 hex digits, not {quoted(seed)}')
    return bytes.fromhex(seed)


def _composed(name: str) -> str:
    # Editors disagree on whether an accented letter is one character or two.
    if len(name) > 4 * MAX_NAME:
        return name  # it is nobody's, and a long run of marks takes quadratic time
    return unicodedata.normalize("NFC", name)


class Roster:
    """Records name players, and the rules number their seats from 0."""

    def __init__(self, names: object) -> None:
        if not isinstance(names, list):
            raise RuleError(f'"players" must be a list of names, not {quoted(names)}')
        if len(names) > MAX_PLAYERS:
            raise RuleError(f"there are {len(names)} players, and the limit is {MAX_PLAYERS}")
        self.names: Sequence[str] = tuple(names)
        self._seats: dict[str, int] = {}
        for seat, name in enumerate(names):
            if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME:
                raise RuleError(
                    f"player {seat + 1} needs a name of 1 to {MAX_NAME} characters,"
                    f" not {quoted(name)}"
                )
            if self._seats.setdefault(_composed(name), seat) != seat:
                raise RuleError(f"two players are called {quoted(name)}")

    def __len__(self) -> int:
        return len(self.names)

    def seat(self, name: object, where: str) -> int:
        if isinstance(name, str) and (seat := self._seats.get(_composed(name))) is not None:
            return seat
        raise RuleError(f'unknown player {quoted(name)} in "{where}"')

    def quoted(self, seat: int) -> str:
        return quoted(self.names[seat])

    def by_seat(self, event: Mapping[str, Any], key: str) -> dict[int, Any]:
        """Read an object that is keyed by player, in seat order. It may be missing."""
        given = event.get(key)
        if given is None:
            return {}
        if not isinstance(given, dict):
            raise RuleError(f'"{key}" must be an object keyed by player, not {quoted(given)}')
        values = {self.seat(name, key): value for name, value in given.items()}
        if len(values) < len(given):
            raise RuleError(f'a player is named twice in "{key}"')
        return dict(sorted(values.items()))

    def targets(self, event: Mapping[str, Any], key: str) -> dict[int, int]:
        chosen = self.by_seat(event, key)
        return {seat: self.seat(name, key) for seat, name in chosen.items() if name is not None}

    def keyed_by_name(self, values: Mapping[int, Any]) -> Json:
        return {self.names[seat]: value for seat, value in values.items()}

    def named_targets(self, targets: Mapping[int, int]) -> Json:
        return {self.names[seat]: self.names[target] for seat, target in targets.items()}
