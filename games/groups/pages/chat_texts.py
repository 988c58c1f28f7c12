"""The two messages that a chat needs beside the announcements: the count, and a seat's news."""

from django.template.loader import render_to_string

from games.delivery.paste import read_html
from games.delivery.paste.blocks import Block
from games.pages.panels import Panels
from games.reads.bridges import bridge_of
from games.reads.counts import count_now
from games.reads.loaded import LoadedGame
from games.reads.tallies import tally_of


def count_blocks(loaded: LoadedGame) -> list[Block]:
    """It is given no viewer, and so is the same whoever asks."""
    tally = tally_of(loaded)
    awaited = (tally and tally["awaited"]) or []
    context = {
        "loaded": loaded,
        "game": loaded.game,
        "phase": loaded.phase,
        "bridge": bridge_of(loaded.game),
        "count": count_now(loaded) if loaded.is_day else None,
        "tally": tally,
        "awaited": [loaded.name_of(number) for number in awaited],
    }
    return read_html(render_to_string("letters/bridge/count.html", context))


def seat_blocks(panels: Panels) -> list[Block]:
    """By day the news is the last night's, and at night the last day's too."""
    phase = panels.phase
    notebook = [event for event in panels.viewer.notebook if event.kind != "prod"]
    latest = max((event.phase.index for event in notebook if event.phase), default=0)
    since = min(latest, phase.index - 2 if phase and not phase.is_day else latest)
    context = panels.context | {
        "news": [event for event in notebook if (event.phase.index if event.phase else 0) >= since],
        "card": panels.card,
        "own_part": f"desk/letters/{panels.loaded.variant.key}/",
        "standalone": True,
    }
    return read_html(render_to_string("letters/bridge/seat.html", context))
