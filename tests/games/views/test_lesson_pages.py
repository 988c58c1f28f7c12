import re

import pytest

from games.models import User
from tests.engine.test_lessons import paths_of

pytestmark = pytest.mark.django_db


def words(client, key, answers):
    response = client.get(f"/learn/{key}/", {"steps": "-".join(answers)})
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]+>", "", response.content.decode()).split())


def test_each_ending_of_superposition_is_told(client):
    start = ["next", "bo", "next", "dee", "next"]
    assert "Bo falls from 25% mafia to 18.2%." in words(client, "superposition", start[:2])
    assert "That is 6 gone" in words(client, "superposition", start[:4])
    for victim, lynched, told in [
        ("cy", "cy", "Cy flips mafia One world is left, and in it Cy killed you."),
        ("cy", "bo", "Your kill was real all along: Cy is dead in every world"),
        ("bo", "bo", "the mafia is you. One townie still stands"),
    ]:
        assert told in words(client, "superposition", [*start, victim, "next", "next", lynched])
    assert not User.objects.exists()


@pytest.mark.slow
def test_each_ending_of_gods_is_told(client):
    examples = {
        (steps[-1].facts["side"], bool(steps[-1].facts["rivals"])): answers
        for answers, steps in paths_of("gods")
    }
    for (side, with_rivals), answers in examples.items():
        told = words(client, "gods", answers)
        assert ("A rival got there first" in told) == (side is None)
        assert ("You share the win" in told) == bool(side and with_rivals)
        assert ("Only mafia are alive" in told) == (side == "mafia")
        assert ("'s realm ended" in told) == with_rivals
    assert len(examples) > 2


@pytest.mark.parametrize(
    ("steps", "kept"),
    [("next-bo-nex", "?steps=next-bo"), ("next-you", "?steps=next"), ("<b>", ""), ("-", "")],
)
def test_a_broken_link_leads_to_its_last_good_step(client, steps, kept):
    assert client.get("/learn/", {"steps": steps}).url == f"/learn/{kept}"


def test_there_is_no_lesson_for_an_unknown_game(client):
    assert client.get("/learn/chess/").status_code == 404
