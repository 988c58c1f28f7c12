"""The guesses of those who are out."""

from django.http import HttpRequest
from pydantic import BaseModel, Field

from games.actions.play.guess import guess
from games.api.access import viewer_for
from games.api.offering import offer
from games.api.routes import Router
from games.reads.guesses import guess_scores

router = Router(tags=["Playing"])


class GuessView(BaseModel):
    seat: int
    phase: int = Field(description="The index of the day.")
    target: int
    is_right: bool | None = Field(description="Null unless the game was played to its end.")


class GuessesView(BaseModel):
    guesses: list[GuessView] = Field(description="Your own until the end, and then everyone's.")
    best: list[int] = Field(description="At the end, the seats with the most right guesses.")


@router.get("/games/{slug:code}/guesses", summary="See the guesses")
def list_guesses(request: HttpRequest, code: str) -> GuessesView:
    viewer = viewer_for(request, code)
    if viewer.seat and viewer.loaded.game.in_play:
        made = viewer.seat.guesses.order_by("phase__index").values_list("phase__index", "target")
        own = [
            GuessView(seat=viewer.seat.number, phase=phase, target=target, is_right=None)
            for phase, target in made
        ]
        return GuessesView(guesses=own, best=[])
    scores = guess_scores(viewer.loaded)
    everyones = [
        GuessView(
            seat=guesser.seat.number,
            phase=each.phase.index,
            target=each.target.number,
            is_right=each.is_right,
        )
        for guesser in scores.guessers
        for each in guesser.guesses
    ]
    return GuessesView(guesses=everyones, best=[one.seat.number for one in scores.best])


offer(router, "guess", guess, "Guess who is mafia, once you are out")
