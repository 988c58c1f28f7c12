"""What really happened: by the news that one seat was told, or by the moves."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from engine.contract import Choices, News, SeatView
from engine.superposition import shapes
from engine.superposition.claims.history import Ask, Cell, History, Row, question_keys, row_of
from engine.superposition.claims.story import NOBODY, Answer, Answers, Claim, Story
from engine.superposition.forms import KILL
from engine.superposition.moves import Move, Night
from engine.superposition.role_keys import COP
from engine.superposition.roles.cop import INVESTIGATE


def choices_news(seat: int, choices: Choices) -> News:
    """What the site tells a seat as a night ends, before the morning's news."""
    made = [{"key": key, "target": target} for key, target in choices.items()]
    return News(seat, "choices", {"made": made})


def own_story(history: History, view: SeatView) -> Story:
    """The seat's real answers and its odds on each morning. A kill it wasn't asked for is blank."""
    made: dict[int, dict[str, int | None]] = defaultdict(dict)
    results: dict[int, str] = {}
    odds: dict[tuple[int, int], Row] = {}
    night = 0
    for news in view.news:
        if told := shapes.ODDS.read(news):
            night = told["day"]
            if 0 < night <= len(history.nights):
                odds[view.seat, night - 1] = row_of(told)
        elif news.kind == "choices":
            made[night] |= {each["key"]: each["target"] for each in news.data["made"]}
        elif drawn := shapes.DRAWN_KILL.read(news):
            made[night][KILL] = drawn["target"]
        elif found := shapes.RESULT.read(news):
            made[night][INVESTIGATE] = found["target"]
            results[night] = found["result"]
    answers = {}
    for ask in history.asks_of(view.seat):
        cell = ask.cell
        named = {made[cell.night].get(key) for key in question_keys(cell.key)}
        targets = tuple(seat for seat in ask.options if seat in named)
        if len(targets) == ask.size:
            answers[cell] = Answer(targets, results.get(cell.night) if cell.key == COP else None)
        elif ask.is_optional:
            answers[cell] = NOBODY
    return Story(answers, odds)


def true_claim(history: History, view: SeatView, secret: str) -> Claim:
    """The truth, in a shape that gives nothing else away.

    A seat that was told it isn't mafia named no kill, so one is made up, which changes no world.
    `secret` picks it: keep it the same for a seat, and beyond the other players' guessing.
    """
    own = own_story(history, view)
    answers = dict(own.answers)
    for ask in history.asks_of(view.seat):
        if ask.cell not in answers:
            answers[ask.cell] = _idle_kill(ask, answers, Random(f"{secret}:{ask.cell.night}"))
    nights = len(history.nights)
    return Claim(view.seat, nights, answers, own.odds.get((view.seat, nights - 1)))


def _idle_kill(ask: Ask, answers: Answers, rng: Random) -> Answer:
    """Players often name an earlier victim again, so this does too."""
    seat, night, _ = ask.cell
    last = answers.get(Cell(seat, night - 1, KILL))
    if last and last.targets[0] in ask.options and rng.random() < 0.5:
        return last
    return Answer((rng.choice(ask.options),))


def real_story(history: History, moves: Iterable[Move]) -> Story:
    """Everyone's secrets. A kill that wasn't asked for can't matter, so it is the first option."""
    nights = [move for move in moves if isinstance(move, Night)]
    answers = {}
    for cell, ask in history.asks.items():
        night = nights[cell.night]
        if cell.key == KILL:
            answers[cell] = Answer((night.kills.get(cell.seat, ask.options[0]),))
        else:
            targets = tuple(sorted(night.picks(cell.key).get(cell.seat, ())))
            result = night.results.get(cell.seat) if cell.key == COP else None
            answers[cell] = Answer(targets, result)
    return Story(answers)
