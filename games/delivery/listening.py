"""How many sockets and streams may be open at once, and which groups wake each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings

from games import limits
from games.delivery.frames import link_group, table_group, user_group
from games.reads.visibility import Listener

_open: Counter[str] = Counter()
"""In this process, by user and by address. Only the event loop touches it."""


def take_place(scope: Mapping[str, Any], listener: Listener) -> tuple[str, ...]:
    """Returns whom it is counted against, for `give_place_back`. Nobody, if there is no room."""
    most = {f"address {(scope.get('client') or [''])[0]}": limits.SOCKETS_PER_ADDRESS}
    if listener.user_id:
        most[f"user {listener.user_id}"] = limits.SOCKETS_PER_USER
    if listener.linked_seat_id:
        most[f"seat {listener.linked_seat_id}"] = limits.SOCKETS_PER_USER
    if any(_open[who] >= n * settings.LIMIT_SCALE for who, n in most.items()):
        return ()
    _open.update(most.keys())
    return tuple(most)


def give_place_back(counted_as: Iterable[str]) -> None:
    for who in counted_as:
        _open[who] -= 1
        if not _open[who]:
            del _open[who]


def groups_of(listener: Listener, languages: Iterable[str]) -> tuple[str, ...]:
    groups = [table_group(listener.game_id, language) for language in languages]
    if listener.user_id:
        groups.append(user_group(listener.game_id, listener.user_id))
    if listener.linked_seat_id:
        groups.append(link_group(listener.game_id, listener.linked_seat_id))
    return tuple(groups)
