"""Games played at random, with their secrets, for the claims' benchmark and tests."""

from dataclasses import dataclass
from random import Random

from engine.contract import News, Preset, SeatView
from engine.records import header
from engine.superposition.claims.history import History, history_of, public_setup
from engine.superposition.claims.story import Story
from engine.superposition.claims.truth import choices_news, real_story
from engine.superposition.moves import Modkill, Move
from engine.superposition.state import State
from engine.variants import variant_named

VARIANT = variant_named("superposition")


@dataclass
class TrueGame:
    history: History
    story: Story
    moves: list[Move]
    states: list[State]  # before each move, and after the last
    news: list[News]

    def view(self, seat: int) -> SeatView:
        told = [item for item in self.news if item.audience == seat]
        return SeatView(seat, self.history.living(), told, flipped=self.history.flipped())


def play(preset: Preset, rng: Random, events: int, untidy: float = 0, idle: float = 0) -> TrueGame:
    """`untidy` is the chance of a modkill or a blank answer, and `idle` of no lynch."""
    names = [str(seat) for seat in range(preset.size)]
    states = [VARIANT.open(header(VARIANT, preset, names, rng.randbytes(32)))]
    news = VARIANT.welcome(states[0])
    moves: list[Move] = []
    while len(moves) < events and not (state := states[-1]).winner:
        living = state.worlds.living
        if rng.random() < untidy / 2:
            move = Modkill(rng.choice(living))
        elif state.is_night:
            choices = {seat: _choices(state, seat, rng, untidy) for seat in living}
            news += [choices_news(seat, made) for seat, made in choices.items()]
            move = VARIANT.form_move(state, choices)
        else:
            move = VARIANT.day_move(state, None if rng.random() < idle else rng.choice(living), {})
        outcome = VARIANT.apply(state, move)
        news += VARIANT.news(state, outcome)
        states.append(outcome.state)
        moves.append(outcome.move)
    setup = public_setup(preset.size, preset.options, preset.house_rules)
    history = history_of(setup, [item for item in news if item.audience == "everyone"])
    return TrueGame(history, real_story(history, moves), moves, states, news)


def _choices(state: State, seat: int, rng: Random, untidy: float) -> dict[str, int]:
    return {
        question["key"]: rng.choice(question["options"])
        for question in VARIANT.questions(state, seat)
        if question["options"] and rng.random() >= untidy
    }
