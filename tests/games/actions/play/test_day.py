import pytest

from games.models import Move
from tests.openings import first_day


@pytest.fixture
def party(clock):
    return first_day(size=8)


def preview(person, text):
    sent = {"text": text, "phase": person.party.phase.index}
    return person.client.post(person.party.url + "preview", sent).json()


def test_typed_votes_and_the_button_share_one_count(party):
    party["Ada"].post("**vote: Hal**")
    party["Bo"].post("[v]hal[/v]")
    party["Cy"].vote("Hal")
    party["Dee"].post("[b]vote: no lynch[/b]")
    party["Eli"].post("[quote][b]vote: Hal[/b][/quote] Why?")
    assert party.votes == {"Ada": "Hal", "Bo": "Hal", "Cy": "Hal", "Dee": "Nobody out"}
    page = party.stranger().page()
    assert "2 more to vote out" in page
    assert '<strong translate="no" class="counted">vote: Hal</strong>' in page
    assert f'<a href="{party.url}posts/3/">Ada</a>' in page


def test_a_typed_vote_moves_only_after_an_unvote(party):
    ada = party["Ada"]
    ada.vote("Bo")
    assert ada.refused.post("**vote: Cy**") == "This won't count: unvote first."
    ada.post(preview(ada, "So: **vote: Cy**")["fixes"][0]["text"])
    assert party.votes == {"Ada": "Cy"}
    ada.vote("Ada")
    assert party.game.posts.last().text == "[b]unvote, vote: Ada[/b]"
    ada.do("vote", unvote="", phase=party.phase.index)
    assert party.votes == {}


def test_auto_unvote(clock):
    party = first_day(auto_unvote="on")
    party["Ada"].post("**vote: Bo** no, **vote: Cy**")
    assert party.votes == {"Ada": "Cy"}


def test_an_unclear_vote_is_never_posted_in_silence(party):
    assert "It isn't in bold" in party["Ada"].refused.post("vote: Bo")
    party["Ada"].post("vote: Bo", override="talk_only")
    assert party.votes == {}
    assert "No vote here was counted" in party["Bo"].page()


@pytest.mark.parametrize("size", [4, 7, 8, 9, 12])
def test_the_threshold_on_the_screen_is_the_one_that_hammers(clock, size):
    party = first_day(size=size, mafia=1)
    for cast, person in enumerate(party.people[: size // 2 + 1]):
        left = size // 2 + 1 - cast
        assert party.phase.is_open
        assert cast == 0 or f"{left} more to vote out" in person.page()
        assert ("is the hammer" in preview(person, "**vote: Ada**")["effect"]) == (left == 1)
        person.vote("Ada")
    assert party.phase.in_twilight


def test_twilight_the_death_scene_and_the_bah(party, clock):
    assert "twilight" not in party["Ada"].page().lower()
    party.wagon("Hal")
    assert "Twilight" in party["Ada"].page()
    party["Gus"].post("Last thoughts")
    assert "You have been voted out" in party["Hal"].refused.post("Wait")
    assert "frozen" in party["Gus"].refused.vote("Ada")
    assert "frozen" in party["Ada"].refused.post("**unvote**")
    assert not party["Hal"].seat.is_out

    clock.wait(minutes=30)
    assert party.phase.title == "Night 1"
    assert f">{party['Hal'].seat.fate}</span>" in party.stranger().page()
    assert "locked" in party["Ada"].refused.post("Hello?")
    assert "can't vote" in party["Hal"].refused.post("**vote: Ada**")
    party["Hal"].post("Bah!")
    party.finish_forms()
    assert "You are out" in party["Hal"].refused.post("One more thing")


def test_the_hammer_ends_the_voting_in_the_middle_of_a_post(party):
    party.wagon("Hal", short=1)
    party["Gus"].post("**vote: Hal** or not, **unvote**")
    assert party.phase.in_twilight


@pytest.mark.parametrize(("size", "votes", "lynched"), [(8, 3, True), (8, 2, False), (7, 3, False)])
def test_the_deadline_rule(clock, size, votes, lynched):
    party = first_day(size=size)
    for person in party.people[:votes]:
        person.vote("Gus")
    clock.wait(hours=48, minutes=30)
    assert (party.phase.title, party["Gus"].seat.is_out) == ("Night 1", lynched)


def test_after_a_quiet_round_the_thread_is_warned_and_the_lot_falls(clock):
    party = first_day(size=8, fate_after=1).wagon("No lynch")
    clock.wait(minutes=30)
    party.finish_forms()
    assert "the lot puts someone out" in party["Ada"].page()
    party.wagon("No lynch")
    clock.wait(minutes=30)
    assert Move.objects.latest("number").event["by_lot"] is True
    assert len(party.living) < 8


def test_a_late_vote_is_refused_with_the_reason_and_its_text(party, clock):
    day = party.phase.index
    clock.move(hours=48)
    assert "the deadline of Day 1 has passed" in party["Ada"].refused.vote("Bo")
    clock.wait(seconds=1)
    party.finish_forms()
    assert "Day 1 has ended, and it is Day 2 now" in party["Ada"].refused.vote("Bo", phase=day)
    without_script = party["Ada"].client.post(
        party.url + "post", {"text": "<My case> **vote: Bo**", "phase": day}
    )
    assert without_script.status_code == 409
    assert "&lt;My case&gt; **vote: Bo**</textarea>" in without_script.content.decode()
    assert party.votes == {}


def test_a_post_or_a_vote_sent_twice_counts_once(party):
    before = party.game.last_post
    for _ in range(2):
        party["Ada"].do("post", text="Hello", once="same")
        party["Bo"].vote("Cy")
    assert party.game.last_post == before + 2
    party["Ada"].do("post", text="Hello, and more", once="same")
    assert party.game.last_post == before + 3


def test_spectators_and_those_who_are_out_cannot_vote_or_be_voted_for(clock):
    party = first_day(size=8, names=["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Halle", "Hal"])
    party.wagon("Hal")
    clock.wait(minutes=30)
    party.finish_forms()
    for outsider in (party.stranger(), party.stranger("Zed"), party["Hal"]):
        assert outsider.refused.vote("Ada")
        assert outsider.refused.post("**vote: Ada**")
        assert outsider.refused.choose()
    assert party["Ada"].refused.vote("Hal") == "Hal is out."
    assert party["Ada"].refused.post("**vote: Hal**") == "This won't count: Hal is out."
    assert party.votes == {}
    party["Ada"].vote("Bo")


@pytest.mark.parametrize("candidate", ["", "99", "-7", "x", "1e3", "9" * 40, "\0"])
def test_a_vote_for_nobody_is_refused(party, candidate):
    assert party["Ada"].refused.do("vote", candidate=candidate, phase=party.phase.index)
    assert party.votes == {}


def test_limits_on_a_post(party):
    ada = party["Ada"]
    ada.post("x\r\n" * 9_999 + "xx")
    assert "at most 20,000 characters, and this has 20,001" in ada.refused.post("x" * 20_001)
    assert "at most 10 levels" in ada.refused.post("[quote]" * 11 + "x" + "[/quote]" * 11)
    assert ada.refused.post(" \n\0") == "Write something first."


def test_after_the_end_the_thread_is_open_to_all(party, clock):
    party.play_to_the_end(clock)
    page = party.stranger().page()
    assert f"The {party.game.ending['winner']} won" in page
    assert "final roles and odds" in page
    for person in (*party.people, party.stranger("Zed")):
        person.post("Good game. **vote: Ada**")
