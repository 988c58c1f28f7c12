"""Which claims were true, once the game is over."""

import re

import pytest

from games.models import ReplayPart
from tests.claims import claim
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def party(clock):
    """Ada investigated Bo, on a named scoreboard. She tells the truth, and then denies it."""
    party = Party(size=5, mafia=1, mod=True, scoreboard="named").start()
    party["Ada"].choose(investigate="Bo")
    party.finish_forms()
    claim(party["Ada"])
    for person in party.people[1:]:
        claim(person)
    claim(party["Ada"], {"night-0-investigate": ""})
    return party


def chapter(party):
    return re.search(r'id="claims".*?</section>', party["Bo"].page("replay/"))[0]


def test_the_replay_marks_each_claim_and_says_what_could_have_been_caught(party, clock):
    assert "tag lie" not in party.mod.page() + party.mod.page("thread/")
    party.play_to_the_end(clock)
    lies, _, truths = chapter(party).partition("true-claims")
    assert lies.count(">false<") == 1
    assert "Investigate: nobody." in lies and "Investigate: Bo, found" in lies
    assert "that day's claims didn't fit" in lies
    assert "These claims were true:" in lies and "Every claim was true" not in lies
    assert truths.count('class="person"') == 5

    thread = party["Bo"].page("replay/", step=2).partition("The thread then")[2]
    assert re.findall(r">(true|false)<", thread) == ["true"] * 5 + ["false"]
    assert "claim" not in party["Bo"].get("replay/record.json").text


def test_claims_are_judged_once_and_again_when_one_is_hidden(party, clock, monkeypatch):
    party.play_to_the_end(clock)
    first = chapter(party)
    with monkeypatch.context() as patch:
        patch.setattr("games.queue.send", lambda *_: False)
        assert chapter(party) == first
        party.mod.order(
            "hide", post=party.game.posts.filter(topic="claim").last().number, reason="Oops"
        )
        assert "still being judged" in chapter(party)
    assert ">false<" not in chapter(party)
    assert ReplayPart.objects.filter(name="claims").count() == 1
