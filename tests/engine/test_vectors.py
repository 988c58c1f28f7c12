import pytest

from engine import replay
from tests.records import VECTORS, assert_steps_match, vector

FILES = sorted(
    str(path.relative_to(VECTORS))
    for path in VECTORS.glob("*/*.json")
    if path.parent.name != "claims"
)


def test_the_vectors_are_there():
    assert len(FILES) >= 10


@pytest.mark.parametrize("name", FILES)
def test_replay_gives_the_known_steps(name):
    known = vector(name)
    assert_steps_match(replay(known["record"]), known["steps"])
