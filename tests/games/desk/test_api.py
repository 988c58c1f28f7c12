"""A game that the mod runs, as a chat bridge would run it."""

import random

import pytest
from django.test import Client

from tests.callers import Caller
from tests.playing import Party
from tests.records import NAMES

pytestmark = pytest.mark.django_db(transaction=True)
A, B, C, D = NAMES[:4]


class Bridge(Caller):
    """It has a token for modding, and knows the game only by what the API answers."""

    def __init__(self, variant="superposition", names=NAMES[:8], **settings):
        super().__init__(None, Party(people=1, mod=True).mod, "mod")
        sent = {"variant": variant, "roster": list(names)} | settings
        self.code = self.did("/games", **sent)["code"]
        self.party = self

    def did(self, path, /, **fields):
        answer = self.post(path, **fields)
        assert answer.status_code < 300, answer.json()
        return answer.json()

    @property
    def desk(self):
        return self.get("run").json()

    def enter(self, sender="mod", **fields):
        """Returns why each thing was left out."""
        answer = self.did("run/enter", phase=self.desk["phase"], sender=sender, **fields)
        return [each["reason"] for each in answer["left_out"]]

    def answer_of(self, seat):
        return self.desk["rows"][seat]["cells"][0]["answer"]

    def end_night(self):
        desk = self.desk
        self.did("run/end-night", phase=desk["phase"], reviewed=desk["reviewed"])

    def deliver(self):
        """Sends and ticks all that is unsent."""
        sent = []
        for step in self.get("run/outbox", only_unsent=True).json()["items"]:
            letters = self.get(f"run/outbox/{step['number']}").json()["letters"]
            sent += [letter for letter in letters if not letter["is_sent"]]
            self.did("run/outbox/tick", key=str(step["number"]))
        return sent


def take_a_step(bridge, desk, dice):
    target = dice.choice(desk["living"])
    if desk["awaits"] == "lynch":
        bridge.did("run/end-day", phase=desk["phase"], lynch=target)
    elif desk["awaits"] == "votes":
        bridge.did("run/end-day", phase=desk["phase"], vote=dict.fromkeys(desk["living"], target))
    else:
        assert desk["awaits"] == "choices"
        cells = [row["cells"][0] for row in desk["rows"] if row["cells"]]
        choice = {cell["name"]: dice.choice(cell["options"]) for cell in cells}
        assert bridge.enter(choice=choice, fill=True) == []
        bridge.end_night()


@pytest.mark.parametrize("variant", ["superposition", pytest.param("gods", marks=pytest.mark.slow)])
def test_a_whole_game_is_run_by_the_api_alone(variant):
    bridge = Bridge(variant)
    dice = random.Random(1)
    letters = bridge.deliver()
    assert {letter["to"] for letter in letters if letter["seat"] is not None} == set(NAMES[:8])
    for _ in range(80):
        if (desk := bridge.desk)["awaits"] == "nothing":
            break
        take_a_step(bridge, desk, dice)
        letters += (news := bridge.deliver())
        assert news
    assert bridge.get().json()["status"] == "ended"
    assert "Closing post" in [letter["to"] for letter in news]
    assert len({letter["key"] for letter in letters}) == len(letters)
    assert bridge.deliver() == []
    for letter in letters:
        assert set(letter["texts"]) == {"bbcode", "discord", "plain"}
        assert all(0 < len(part) <= 2000 for part in letter["texts"]["discord"])


def test_an_answer_changes_only_when_that_is_asked_for():
    bridge = Bridge()
    assert bridge.enter(text=f"{A}: check {B}\n{B}: check {B}") == [f"{B} can't choose themselves."]
    assert bridge.enter(text=f"{A}: check {C}") and bridge.enter(choice={"0-investigate": 2})
    assert bridge.answer_of(0) == 1
    assert bridge.enter(text=f"{A}: check {C}", replace=True) == []
    assert "meanwhile" in bridge.enter(choice={"0-investigate": 3}, was={"0-investigate": 1})[0]
    assert bridge.answer_of(0) == 2
    bridge.enter(choice={"0-investigate": None})
    assert bridge.answer_of(0) is None


def test_a_players_message_chooses_for_them_alone():
    bridge = Bridge()
    bridge.enter(choice={"1-investigate": 3})
    left_out = bridge.enter(text=f"Hi!\n\ncheck {C}\n{B}: check {A}", sender=0, replace=True)
    assert left_out[-1] == "A player chooses only for themselves."
    assert (bridge.answer_of(0), bridge.answer_of(1)) == (2, 3)
    assert D not in str(bridge.enter(text=f"{B}: check {A}", sender=0))
    assert bridge.post("run/enter", phase=1, sender=99).status_code == 409


def test_text_is_refused_until_the_caller_says_whose_it_is():
    bridge = Bridge()
    phase = bridge.desk["phase"]
    answer = bridge.post(
        "run/enter", phase=phase, text=f"{A}: check {B}", choice={"1-investigate": 0}
    )
    assert answer.json()["code"] == "invalid"
    assert "`sender`" in answer.content.decode()
    assert (bridge.answer_of(0), bridge.answer_of(1)) == (None, None)
    bridge.did("run/enter", phase=phase, choice={"1-investigate": 0})
    assert bridge.answer_of(1) == 0


def test_a_night_ends_once_and_as_it_was_reviewed():
    bridge = Bridge()
    stale = bridge.desk
    bridge.enter(text=f"{A}: check {B}")
    fresh = bridge.desk
    codes = [
        bridge.post("run/end-night", **desk).json().get("code") for desk in (stale, fresh, fresh)
    ]
    assert codes == ["stale", None, "too_late"]


@pytest.mark.parametrize(
    ("variant", "results"),
    [("gods", [{}, {"lynch": 1}]), ("superposition", [{}, {"lynch": 1, "vote": {"0": 2}}])],
)
def test_a_day_doesnt_end_on_the_other_games_kind_of_result(variant, results):
    bridge = Bridge(variant)
    bridge.end_night()
    for result in results:
        answer = bridge.post("run/end-day", phase=bridge.desk["phase"], **result)
        assert answer.json()["code"] == "invalid"
    assert bridge.desk["title"] == "Day 1"


def test_a_seat_link_goes_out_in_its_own_letter_and_fills_the_desk():
    bridge = Bridge()
    bridge.deliver()
    bridge.order("links-on")
    links = [each["link"] for each in bridge.get("dashboard/seat-links").json()["links"]]
    letters = bridge.deliver()
    assert len(letters) == len(links) == 8
    for letter in letters:
        held = [link for link in links if link in letter["texts"]["plain"][0]]
        assert held == [links[letter["seat"]]]
    path = links[0].partition("#")[2]
    Client().post(path + "choose", {"phase": bridge.desk["phase"], "choice-investigate": 3})
    assert (bridge.answer_of(0), bridge.desk["rows"][0]["by_link"]) == (3, True)


def test_a_long_letter_comes_in_parts_and_a_tick_can_be_undone():
    bridge = Bridge(opening_post="A long story. " * 300)
    opening = bridge.deliver()[0]
    (whole,) = opening["texts"]["plain"]
    parts = opening["texts"]["discord"]
    assert len(whole) > 4000 and max(map(len, parts)) <= 2000
    assert " ".join(parts).count("story") == 300
    bridge.did("run/outbox/tick", key=opening["key"], undo=True)
    assert bridge.deliver() == [opening]
    bridge.did("dashboard/edit-opening", text="A short one.", edits=0)
    assert [letter["texts"]["plain"] for letter in bridge.deliver()] == [["A short one."]]
    assert bridge.get("run/outbox/999").status_code == 404
    assert bridge.post("run/outbox/tick", key="999-all").json()["code"] == "not_found"


def test_a_bridge_pastes_a_count_and_ends_the_day_with_it():
    bridge = Bridge("gods")
    bridge.enter(fill=True)
    bridge.end_night()
    day = bridge.desk["phase"]
    answer = bridge.did(
        "run/votes", phase=day, text=f"{A} (2): {B}, {C}\n{D} -> Zzyzx", vote={4: -1}
    )
    assert [each["line"] for each in answer["left_out"]] == [f"{D} -> Zzyzx"]
    assert answer["desk"]["votes"] == {"1": 0, "2": 0, "4": -1}
    assert bridge.did("run/votes", phase=day, vote={4: None})["desk"]["votes"] == {"1": 0, "2": 0}
    bridge.did("run/end-day", phase=day, reviewed=bridge.desk["reviewed"])
    assert bridge.desk["phase"] == day + 1
