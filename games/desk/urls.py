from django.urls import path

from games.actions.lobby import start
from games.actions.play import by_hand, pause, vote
from games.desk.actions import night
from games.desk.views import entries, outbox, seat_links

mod_patterns = [
    path("", entries.desk, name="run"),
    path("catch-up", entries.catch_up, name="run-catch-up"),
    path("outbox/<int:number>/", outbox.step, name="outbox-step"),
    path("outbox/<int:number>/catch-up", outbox.catch_up, name="outbox-catch-up"),
    path("outbox/texts/<slug:key>/<slug:format_key>", outbox.text, name="outbox-text"),
    path("outbox/tick", outbox.tick, name="outbox-tick"),
    path("enter", entries.enter, name="run-enter"),
    path("votes", entries.enter_votes, name="run-votes"),
    path("end-night", entries.desk_view(night.end_night), name="run-end-night"),
    path("end-day", entries.desk_view(by_hand.end_day), name="run-end-day"),
]

seat_patterns = [
    path("", seat_links.page, name="seat-link"),
    path("catch-up", seat_links.catch_up, name="seat-catch-up"),
    path("choose", seat_links.choose, name="seat-choose"),
    path("guess", seat_links.guess, name="seat-guess"),
    path("confirm", seat_links.action_view(start.confirm), name="seat-confirm"),
    path("vote", seat_links.action_view(vote.vote), name="seat-vote"),
    path("ask-to-resume", seat_links.action_view(pause.ask_to_resume), name="seat-ask-to-resume"),
]
