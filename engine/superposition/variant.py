"""Superposition behind the variant contract."""

from collections.abc import Mapping, Sequence

from engine.contract import Turn
from engine.fields import Json
from engine.house_rules import HouseRule
from engine.superposition import bots, forms, moves, news, play, steps
from engine.superposition.setup import HOUSE_RULES, read_setup
from engine.superposition.state import State, dump_state, load_state
from engine.voting import NO_LYNCH, Thresholds, majority


class Superposition:
    key = "superposition"
    title = "Superposition"
    house_rules: Sequence[HouseRule] = HOUSE_RULES

    apply = staticmethod(play.apply)
    form = staticmethod(forms.night_form)
    welcome = staticmethod(news.welcome)
    ending = staticmethod(news.ending)
    news = staticmethod(news.news)
    bot_choices = staticmethod(bots.choose)
    bot_vote = staticmethod(bots.vote)
    read_move = staticmethod(moves.read_move)
    write_move = staticmethod(moves.write_move)
    step = staticmethod(steps.step)
    account = staticmethod(steps.account)
    dump = staticmethod(dump_state)

    def start(self, record: Json) -> State:
        return State.first(read_setup(record))

    def load(self, record: Json, stored: Json) -> State | None:
        return load_state(read_setup(record), stored)

    def turn(self, state: State) -> Turn:
        if state.is_night:
            return Turn("night", state.number, thread_open=False)
        return Turn("day", state.number, thread_open=True, has_twilight=True, lot_due=state.lot_due)

    def living(self, state: State) -> list[int]:
        return state.worlds.living

    def thresholds(self, living: int) -> Thresholds:
        votes = majority(living)
        return Thresholds(votes, max(3, votes // 2) if living >= 8 else votes)

    def night_move(self, state: State, choices: Mapping[int, Mapping[str, int]]) -> moves.Move:
        return forms.night_move(choices)

    def day_move(self, state: State, chosen: int | None, votes: Mapping[int, int]) -> moves.Move:
        if chosen is not None and chosen != NO_LYNCH:
            return moves.Lynch(chosen)
        return moves.Lynch(None, by_lot=True) if state.lot_due else moves.NoLynch()
