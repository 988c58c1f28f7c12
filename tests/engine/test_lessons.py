"""Every path of both lessons."""

from collections import Counter
from functools import cache

import pytest

from engine.gods import play as gods_play
from engine.gods.state import first_state
from engine.lessons import LESSONS, gods, superposition
from engine.odds import odds
from engine.superposition.moves import Night
from tests.engine.reference import Reference

NAMES = superposition.NAMES


def every_path(lesson, answers=()):
    """Yields the answers and the steps of each way to an ending."""
    steps = lesson.follow(answers)
    assert len(steps) == len(answers) + 1 < 20
    if steps[-1].is_last:
        yield answers, steps
    for answer in lesson.answers_to(steps[-1]):
        yield from every_path(lesson, (*answers, answer))


@cache
def paths_of(key):
    return list(every_path(LESSONS[key]))


def listed_world_by_world(moves):
    game = Reference(NAMES, 1, 1, {"dead_cops_see": True})
    for move in moves:
        if isinstance(move, Night):
            if move.kills:
                game.kill({NAMES[seat]: NAMES[victim] for seat, victim in move.kills.items()}, {})
            for cop, target in move.investigations.items():
                game.investigate(NAMES[cop], NAMES[target], move.results[cop])
            assert game.dead_everywhere() is None
        else:
            roles = iter(move.flips.values())
            flips = game.cascade(lambda *_, roles=roles: next(roles), NAMES[move.player])
            assert list(flips) == [NAMES[seat] for seat in move.flips]
    return game


def test_the_cards_are_the_worlds_on_every_path():
    for _, steps in paths_of("superposition"):
        for step in steps:
            game = listed_world_by_world(step.board.moves)
            cards = [world for column in step.board.columns for world in column.worlds]
            left = {(card.mafia, card.cop): card for card in cards if not card.removed_by}
            assert len(cards) == 12
            assert len(left) == step.board.left == len(game.worlds)
            for roles, dead in game.worlds:
                holders = {role: NAMES.index(name) for name, role in roles.items()}
                card = left[holders["mafia-1"], holders["cop"]]
                killed = set() if card.killed is None else {NAMES[card.killed]}
                assert killed | set(game.out) == dead
            for column in step.board.columns:
                as_mafia = game.possible_roles(NAMES[column.seat]).count("mafia-1")
                assert column.mafia_odds == odds(as_mafia, len(left))["text"]
        assert steps[-1].facts["winner"] == game.winner()


def test_what_the_words_of_superposition_take_for_granted():
    endings = Counter()
    for _, steps in paths_of("superposition"):
        by_key = {step.key: step for step in steps}
        assert by_key["result"].board.left == 11
        assert by_key["killed"].board.left == by_key["flip"].board.left
        assert by_key["dawn"].board.left == by_key["killed"].board.left - 2
        assert by_key["dawn"].facts["dead"] in ("33.3%", "50%")
        game = listed_world_by_world(steps[-1].board.moves)
        ((roles, _),) = game.worlds
        assert game.side(roles, "You") == game.winner()
        follower = by_key["collapse"].facts["follower"]
        if game.winner() == "town":
            assert (roles["You"], follower) == ("cop", 0)
        else:
            assert follower in (None, by_key["killed"].facts["seat"])
        endings[game.winner()] += 1
    assert set(endings) == {"town", "mafia"}
    assert endings.total() == 3 * 3 * 2 * 2


def test_the_home_pages_captions_fit_its_game():
    board = superposition.LESSON.follow(superposition.SHOWCASE)[-1].board
    first_night, first_day, _, last_day = board.moves
    assert first_night.investigations == {0: 1}
    assert first_day.flips == {3: "townie"}
    assert (last_day.player, last_day.flips[1]) == (1, "cop")
    assert board.columns[0].mafia_odds == "100%"


@pytest.mark.slow
def test_every_path_of_gods_ends_as_the_rules_say():
    sides = set()
    for _, steps in paths_of("gods"):
        state = first_state(gods.HEADER)
        for move in steps[-1].board.moves:
            state = gods_play.apply(state, move).state
        end = steps[-1]
        assert state.winners
        assert end.facts["side"] == state.winners.get(0)
        assert set(end.facts["rivals"]) == set(state.winners) - {0}
        assert [s.status for s in end.board.subjects] == [*map(state.realms[0].status, range(1, 8))]
        at_their_end = [rival.seat for rival in end.board.rivals if not rival.deaths_to_end]
        assert at_their_end == end.facts["rivals"]
        for step in steps:
            if step.key == "pointed":
                victim = gods.NAMES[step.facts["seat"]]
                assert step.facts["story"][0].startswith(f"The mafia killed {victim}")
        sides.add(end.facts["side"])
    assert sides == {"town", "mafia", None}
