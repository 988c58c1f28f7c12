from django.urls import URLPattern, path

from games.claims.views import board, form

# Under /games/CODE/.
game_patterns = [
    path("claim/", form.page, name="claim"),
    path("turn/<int:number>/claim", form.in_turn, name="claim-in-turn"),
    path("board", board.board, name="board"),
    path("board/entries", board.enter, name="board-entries"),
]

seat_patterns = [path("claim/", form.by_link, name="seat-claim")]

site_patterns: list[URLPattern] = []
