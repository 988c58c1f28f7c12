"""A copied step must be what playing it would have given."""

import pytest

from tests import chance, database
from tests.playing import Party


@pytest.fixture
def again(clock):
    """Plays the same opening on an empty site."""

    def open_game():
        database.empty()
        chance.dice.seed(1)
        return Party(size=5, mafia=1).start()

    return open_game


def test_the_same_steps_are_played_once(again):
    first = again()
    rows = database.Snapshot()
    assert again().code == first.code
    assert database.Snapshot() == rows


def test_a_test_that_patches_plays_its_own(again, monkeypatch):
    monkeypatch.setattr(Party, "DEFAULTS", dict(Party.DEFAULTS))
    assert again().code != again().code


def test_a_test_with_its_own_settings_plays_its_own(again, settings):
    settings.LIMIT_SCALE = 2
    assert again().code != again().code


def test_a_step_after_a_tests_own_move_is_played(again):
    again().finish_forms()
    party = again()
    party["Ada"].do("note", seat=1, text="Too keen")
    assert "Too keen" in party.finish_forms()["Ada"].page("notebook/")
