import pytest

from engine.superposition.variant import Superposition
from engine.voting import NO_LYNCH, Count, Thresholds

thresholds = Superposition().thresholds


def count(*ballots, living=range(12)):
    counted = Count.of([], range(12), thresholds(12))
    for ballot in ballots:
        counted = counted.after(*ballot)
    return Count.of(counted.wagons, living, thresholds(len(living)))


@pytest.mark.parametrize(
    ("living", "majority", "at_deadline"),
    [(2, 2, 2), (7, 4, 4), (8, 5, 3), (9, 5, 3), (11, 6, 3), (12, 7, 3), (13, 7, 3), (14, 8, 4)],
)
def test_thresholds(living, majority, at_deadline):
    assert thresholds(living) == Thresholds(majority, at_deadline)


def test_the_seventh_of_twelve_votes_is_the_hammer():
    six = [(voter, NO_LYNCH) for voter in range(6)]
    assert count(*six).hammered is None
    assert count(*six).would_hammer(6, NO_LYNCH)
    assert not count(*six).would_hammer(5, NO_LYNCH)
    assert count(*six, (6, NO_LYNCH)).hammered == NO_LYNCH


def test_a_tie_goes_to_whoever_has_held_that_count_longest():
    tie = [(0, 10), (1, 11), (2, 11), (3, 10), (4, 11), (5, 10)]
    assert count(*tie).chosen_at_deadline == 11
    assert count(*tie, (4, 11)).chosen_at_deadline == 11
    assert count(*tie, (4, None), (6, 11)).chosen_at_deadline == 10
    assert count(*tie, (6, 10)).chosen_at_deadline == 10
    assert count(*tie[:4]).chosen_at_deadline is None


def test_votes_by_and_on_those_who_are_out_disappear():
    counted = count((0, 1), (1, 2), (3, 2), (4, 2), (4, 1), living=[0, 2, 3, 4])
    assert counted.votes == {3: 2}
