"""Which languages a game's frames are drawn in."""

import pytest

from games.actions.languages import note_language
from games.delivery import bursts
from games.delivery.frames import table_group
from tests.openings import first_day


@pytest.fixture
def party(clock):
    return first_day()


@pytest.fixture
def drawn_in(party, monkeypatch):
    def after_a_post():
        groups = []
        monkeypatch.setattr(bursts, "publish", lambda frames, _: groups.extend(dict(frames)))
        party["Ada"].post("Hello")
        prefix = table_group(party.game.pk, "")
        return sorted(group.removeprefix(prefix) for group in groups)

    return after_a_post


def report(party, *languages):
    for language in languages:
        note_language(party.game, language)


def test_a_table_of_one_language_is_drawn_once_whatever_the_games_own(party, drawn_in):
    report(party, "ja", "ja")
    assert drawn_in() == ["ja"]


def test_a_table_of_one_language_writes_nothing_more(party, clock, django_assert_num_queries):
    report(party, "ja")
    clock.move(hours=1)
    game = party.game
    with django_assert_num_queries(0):
        note_language(game, "ja")


def test_a_newcomers_language_is_added_to_one_that_was_long_alone(party, clock, drawn_in):
    report(party, "en")
    clock.move(hours=1)
    report(party, "es")
    clock.move(minutes=5)
    report(party, "es")
    assert drawn_in() == ["en", "es"]


def test_a_language_is_dropped_once_its_pages_have_closed(party, clock, drawn_in):
    report(party, "en", "es", "ja")
    for _ in range(4):
        clock.move(minutes=5)
        report(party, "en", "ja")
    assert drawn_in() == ["en", "ja"]


def test_the_first_to_report_after_a_sleep_drops_nobody(party, clock, drawn_in):
    report(party, "en", "ja")
    clock.move(hours=3)
    report(party, "en", "en")
    assert drawn_in() == ["en", "ja"]
