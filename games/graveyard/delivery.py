"""Telling the graveyard's open pages of a change."""

import json

from django.db import transaction

from games.delivery.frames import user_group
from games.delivery.publish import publish
from games.graveyard.reads import company
from games.reads.loaded import LoadedGame


def push_after_commit(loaded: LoadedGame, change: int) -> None:
    """A frame for each person inside, and none for the table."""
    users = {user_id for _, user_id in company(loaded).people}
    users |= {mod.user_id for mod in loaded.mods}
    text = json.dumps({"cursors": {"graveyard": change}})
    frames = [(user_group(loaded.game.pk, user_id), text) for user_id in users]
    transaction.on_commit(lambda: publish(frames, recheck=False))
