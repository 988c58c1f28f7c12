from django.urls import path

from games.claims.views import board, form, puzzles

# Under /games/CODE/.
game_patterns = [
    path("claim/", form.page, name="claim"),
    path("turn/<int:number>/claim", form.in_turn, name="claim-in-turn"),
    path("board", board.board, name="board"),
    path("board/entries", board.enter, name="board-entries"),
]

seat_patterns = [
    path("claim/", form.by_link, name="seat-claim"),
    path("board/", board.by_link, name="seat-board"),
    path("board/entries", board.enter_by_link, name="seat-board-entries"),
]

site_patterns = [
    path("puzzle/", puzzles.daily, name="puzzle"),
    path("puzzle/learn/", puzzles.lesson, name="puzzle-lesson"),
    path("puzzle/learn/<int:number>/", puzzles.lesson, name="puzzle-lesson"),
    path("puzzle/<slug:written>/", puzzles.daily, name="puzzle-of"),
]
