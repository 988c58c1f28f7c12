"""A party: its lobby, and how its rules differ."""

import pytest

from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_a_party_is_as_large_as_those_who_came(variant):
    party = Party(7, people=6, party=True, variant=variant).to_day()
    assert party.game.size == 7
    assert party.game.day_length.total_seconds() == 240
    assert party.game.house_rules["auto_unvote"]


def test_the_death_scene_follows_the_vote_at_once_and_there_is_no_bah():
    party = Party(8, party=True).to_day()
    last = party.living[-1]
    party.wagon(last.name)
    assert last.seat.is_out
    assert "You are out" in last.refused.post("bah")
