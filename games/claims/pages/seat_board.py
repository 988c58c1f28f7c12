"""The board of a seat in a stored game."""

from collections.abc import Mapping

from django.urls import reverse

from engine.superposition.claims.meaning import sure_facts
from games.claims.pages.board import BoardPage
from games.claims.reads.findings import is_too_large
from games.claims.reads.seat_board import board_of, seat_at_board
from games.reads.visibility import Viewer, seat_view


def page_of(
    viewer: Viewer, query: Mapping[str, object], asker: object = None, turn: str = ""
) -> BoardPage:
    """`turn` is the pass of a private turn."""
    game = viewer.loaded.game
    board = board_of(viewer)
    view = seat_view(viewer.loaded, seat_at_board(viewer), viewer.notebook)
    return BoardPage(
        board,
        url=reverse("board", args=[game.code]),
        asker=asker,
        query=query,
        save_url=reverse("board-entries", args=[game.code]),
        page_url=reverse("notebook", args=[game.code]),
        keeps={"turn": turn} if turn else {},
        is_in_play=game.in_play,
        facts=[] if is_too_large(board.history) else sure_facts(board.history, view),
    )
