"""The votes that a mod has entered for a day that is played somewhere else."""

import hashlib
import json

from engine.voting import NO_LYNCH, Count
from games.reads.loaded import LoadedGame


def entered_votes(loaded: LoadedGame) -> dict[int, int]:
    """By voter. A modkill takes away the votes by and on its player."""
    stored = loaded.phase.entered_votes if loaded.phase and loaded.is_day else {}
    living = [seat.number for seat in loaded.living]
    return {
        voter: stored[str(voter)]
        for voter in living
        if stored.get(str(voter)) in (*living, NO_LYNCH)
    }


def entered_count(loaded: LoadedGame) -> Count:
    count = loaded.count_after(None, loaded.living)
    for voter, candidate in entered_votes(loaded).items():
        count = count.after(voter, candidate)
    return count


def digest_of_votes(loaded: LoadedGame) -> str:
    """Changes with any vote, and with who holds a seat or is out."""
    votes = entered_votes(loaded)
    seen = [[seat.holder, votes.get(seat.number)] for seat in loaded.living]
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
