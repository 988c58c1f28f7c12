"""Seeded games with every role and rule, as the claims' tests and benchmark need them."""

from dataclasses import dataclass
from random import Random

from engine.contract import News, Preset, SeatView
from engine.records import header
from engine.superposition.claims.history import History, history_of, public_setup
from engine.superposition.claims.story import Story
from engine.superposition.claims.truth import choices_news, real_story
from engine.superposition.moves import Modkill
from engine.superposition.state import State
from engine.variants import variant_named

VARIANT = variant_named("superposition")


@dataclass
class TrueGame:
    history: History
    story: Story
    moves: list
    states: list[State]  # before each move, and after the last
    news: list[News]

    def view(self, seat):
        told = [item for item in self.news if item.audience == seat]
        return SeatView(seat, self.history.living(), told, flipped=self.history.flipped())


def any_preset(rng, sizes=(4, 5, 6, 7)):
    size = rng.choice(sizes)
    mafia = rng.randint(1, (size - 1) // 2)
    roles = [role for role in ("cops", "doctor", "hunter", "cupid") if rng.random() < 0.6]
    options = {"mafia": mafia, "cops": 0} | {
        role: 1 if role == "cops" else True for role in roles[: size - mafia]
    }
    switches = ("dead_cops_see", "lynch_proves_alive", "first_night_kills", "last_two_draw_lots")
    rules = {rule: rng.random() < 0.5 for rule in switches}
    rules |= {"fate_after": 1, "scoreboard": rng.choice(["shuffled", "numbered", "named"])}
    return Preset(size, options, rules)


def any_game(seed, sizes=(4, 5, 6, 7)):
    rng = Random(seed)
    return play(
        any_preset(rng, sizes), rng, events=rng.choice([1, 2, 3, 4, 5, 7, 9, 12]), untidy=0.15
    )


def play(preset, rng, events, untidy=0.0):
    """`untidy` is the chance of a modkill, of a day with no lynch, and of a blank answer."""
    names = [str(seat) for seat in range(preset.size)]
    states = [VARIANT.open(header(VARIANT, preset, names, rng.randbytes(32)))]
    news = VARIANT.welcome(states[0])
    moves = []
    while len(moves) < events and not (state := states[-1]).winner:
        living = state.worlds.living
        if rng.random() < untidy / 2:
            move = Modkill(rng.choice(living))
        elif state.is_night:
            choices = {seat: _choices(state, seat, rng, untidy) for seat in living}
            news += [choices_news(seat, made) for seat, made in choices.items()]
            move = VARIANT.form_move(state, choices)
        else:
            move = VARIANT.day_move(
                state, None if rng.random() < 3 * untidy else rng.choice(living), {}
            )
        outcome = VARIANT.apply(state, move)
        news += VARIANT.news(state, outcome)
        states.append(outcome.state)
        moves.append(outcome.move)
    setup = public_setup(preset.size, preset.options, preset.house_rules)
    history = history_of(setup, [item for item in news if item.audience == "everyone"])
    return TrueGame(history, real_story(history, moves), moves, states, news)


def _choices(state, seat, rng, untidy):
    return {
        question["key"]: rng.choice(question["options"])
        for question in VARIANT.questions(state, seat)
        if question["options"] and rng.random() >= untidy
    }
