"""A board for the kit, with a square of every source. It can be played with."""

from django.http import HttpRequest

from engine.superposition.claims.history import Cell, Event, History, Line, Row, public_setup
from engine.superposition.claims.story import NOBODY, Answer, Claim, Story
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP, MAFIA, TOWN
from games.callers import address_of
from games.claims.pages.board import BoardPage
from games.claims.reads.board import Board, Filled, Source
from games.claims.reads.edits import edits_in
from games.faces import nth_face
from games.models import Seat

_PLAYERS = 5


def sample_page(request: HttpRequest) -> BoardPage:
    setup = public_setup(_PLAYERS, {"mafia": 1, "cops": 1}, {"first_night_kills": True})
    # Nobody investigated, and each player named the next as their kill.
    morning = Event("night", scoreboard=[Line(Row(mafia=200, dead=200))] * _PLAYERS)
    history = History(setup, [morning])
    claims = [
        Claim(1, 1, {Cell(1, 0, KILL): Answer((2,)), Cell(1, 0, COP): Answer((3,), MAFIA)}),
        Claim(2, 1, {Cell(2, 0, KILL): Answer((3,)), Cell(2, 0, COP): NOBODY}),
    ]
    entries = {
        Cell(3, 0, KILL): Filled(Answer((4,)), Source.SAID),
        Cell(3, 0, COP): Filled(Answer((0,), TOWN), Source.GUESS),
    }
    board = Board(
        [Seat(number=n, name=str(nth_face(n)).capitalize()) for n in range(_PLAYERS)],
        history,
        claims,
        entries={} if "entry" in request.GET else entries,
        reader=0,
        own=Story({Cell(0, 0, KILL): Answer((1,)), Cell(0, 0, COP): NOBODY}),
    )
    board = board.edited(edits_in(history, request.GET))
    return BoardPage(board, request.path, address_of(request), request.GET, is_in_play=True)
