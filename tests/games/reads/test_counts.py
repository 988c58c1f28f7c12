"""A count says what was true at its post, and nothing is "to vote out" after the voting."""

import re

import pytest

from tests.openings import first_day


@pytest.fixture
def party(clock):
    party = first_day(size=8, mod=True)
    party["Hal"].vote("Ada")
    return party


def count_under(party, topic=""):
    """The count's own panel, without the post that is shown below it."""
    post = party.game.posts.filter(topic__endswith=topic).last()
    page = party["Bo"].page(f"posts/{post.number}/count/")
    return re.search(r"the count as it stood.*?</section>", page, re.S)[0]


def test_after_the_hammer_no_wagon_needs_more_and_the_death_scene_keeps_the_count(party, clock):
    party.wagon("Hal")
    assert party.phase.in_twilight
    for page in ("", "votes/", "screen/"):
        assert "more to" not in party["Bo"].page(page)
    hammer = party.phase.votes.last().post.number
    assert "more to" not in party["Bo"].page(f"posts/{hammer}/count/")
    assert "1 more to vote out" in party["Bo"].page(f"posts/{hammer - 1}/count/")
    clock.wait(hours=3)
    count = count_under(party, "death_scene")
    assert all(words in count for words in ("Hal (5)", "Ada (1)", "8 living", "Hammered"))
    assert "more to" not in count


def test_a_lynch_at_the_deadline_is_no_hammer_and_needs_no_more(party, clock):
    party.wagon("Hal", short=2)
    clock.wait(hours=48)
    page = party["Bo"].page()
    assert page.count("Chosen at the deadline") >= 2  # the panel, and the announcement
    assert "more to" not in page and "Hammered" not in page
    clock.wait(hours=3)
    assert "Chosen at the deadline" in count_under(party, "death_scene")


def test_a_hammer_that_is_undone_opens_the_count_again(party):
    party.wagon("Hal")
    party.mod.order("override", about="Bo", reason="It was in a quote")
    count = count_under(party, "reopened")
    assert "1 more to vote out" in count and "has ended" not in count


def test_a_day_that_was_cut_short_has_a_final_count(party):
    party.mod.order("abandon", reason="Compromised")
    party["Cy"].post("Good game")
    count = count_under(party)
    assert "Ada (1)" in count and "The voting has ended" in count and "more to" not in count


def test_a_day_of_gods_with_no_votes_is_not_waiting_for_any(clock):
    party = first_day(size=8, variant="gods")
    clock.wait(hours=48)
    assert "No votes stood at the end" in count_under(party, "dusk")


def test_an_old_count_names_who_held_each_seat_then(party):
    before = party.game.last_post
    party.mod.order("open-seat", about="Ada")
    party.mod.order("replace", about="Ada")
    party["Bo"].vote("Cy")
    newcomer = party.game.seats.get(number=0).name
    page = party["Bo"].page(f"posts/{before}/count/")
    old = re.search(r"the count as it stood.*?</section>", page, re.S)[0]
    assert old.count("Ada (1)") == 3 and newcomer not in old  # shown, and in both copies
    assert f"{newcomer} (1)" in count_under(party)
    every_vote = party["Bo"].page("votes/").split("Every vote")[1]
    assert "Ada (1)" in every_vote and f"{newcomer} (1)" not in every_vote


def test_a_copied_count_keeps_right_to_left_names_in_order(clock):
    party = first_day(names=["דנה", "علي", "Cy", "Dee", "Eli", "Fay"])
    party["דנה"].vote("علي")
    page = party.stranger().page(f"posts/{party.game.last_post}/count/")
    assert "\u200eعلي\u200e (1): \u200eדנה\u200e" in page
