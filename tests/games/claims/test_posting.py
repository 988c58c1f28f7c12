"""Claims on a player's own device, and everywhere that their posts are shown."""

import json
import re

import pytest

from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.claims.reads.claims import latest_claims
from games.delivery.frames import table_group
from games.models import Event, Game, Post
from tests.callers import Caller
from tests.claims import claim, claim_form_in, refusal_to_claim, ticked
from tests.form_tokens import without_form_tokens
from tests.openings import first_day
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")


def checked(party, name, result="mafia"):
    return {"night-0-investigate": party.number(name), "result-0": result}


def claims(party):
    return party.game.posts.filter(topic="claim")


def to_the_next_day(party, clock):
    party.wagon("No lynch")
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    return party.finish_forms()


def test_the_form_opens_with_the_truth_and_posts_it():
    party = Party().start()
    party["Ada"].choose(investigate="Bo")
    party.finish_forms()
    news = {
        item["kind"]: item["data"]
        for item in Caller(party, party["Ada"]).get("news").json()["items"]
    }
    result = news["result"]["result"]
    odds = news["odds"]
    assert ticked(party["Ada"].page("claim/")) == {
        "nights": "1",
        "night-0-investigate": str(party.number("Bo")),
        "result-0": result,
        "odds": f"{odds['mafia']['permille']} 0",
    }
    claim(party["Ada"])
    shown = party.stranger().page()
    assert f"Investigate: Bo, found {result}." in shown
    assert f"My odds: {odds['mafia']['text']} mafia, 0% dead." in shown


def test_a_true_claim_and_a_false_one_are_stored_and_sent_alike(monkeypatch):
    frames = []
    monkeypatch.setattr("games.delivery.bursts.publish", lambda drawn, _: frames.extend(drawn))
    seen = []
    said = None
    for target in ("Bo", "Cy"):
        party = Party(mod=True).start()
        party["Ada"].choose(investigate=target)
        party.finish_forms()
        said = said or ticked(party["Ada"].page("claim/"))
        assert (said == ticked(party["Ada"].page("claim/"))) == (target == "Bo")
        frames.clear()
        party["Ada"].do("claim/", **said)
        post = claims(party).get()
        sent = [text for group, text in frames if group == table_group(party.game.pk, "en")]
        mod = Caller(party, party.mod)
        views = [*sent, mod.get("claims").text, mod.get(f"posts/{post.number}").text]
        seen.append([post.data, post.text, len(frames), [v.replace(party.code, "") for v in views]])
    assert seen[0] == seen[1]
    assert json.loads(sent[0])["claimed"]


def test_a_drawn_kill_is_ticked_and_posted_like_a_chosen_one(clock):
    party = to_the_next_day(first_day(), clock)
    ada = party["Ada"]
    news = Caller(party, ada).get("news").json()["items"]
    drawn = next(item["data"]["target"] for item in news if item["kind"] == "drawn_kill")
    assert ticked(ada.page("claim/"))["night-1-kill"] == str(drawn)
    claim(ada)
    assert claims(party).get().data["claim"]["nights"][1]["kill"] == {"targets": [drawn]}


def test_a_player_who_was_asked_for_no_kill_has_one_all_the_same(clock):
    party = to_the_next_day(first_day(), clock)
    ada = party["Ada"]
    with_a_kill = claim_form_in(ada.page("claim/"))
    # As if her form had had no such question.
    Event.objects.filter(seat=ada.seat, kind__in=["drawn_kill", "choices"]).delete()
    without = claim_form_in(ada.page("claim/"))

    def unticked(form):
        return re.sub(r" ?checked| +", "", without_form_tokens(form))

    assert unticked(without) == unticked(with_a_kill)
    assert ticked(without)["night-1-kill"] == ticked(ada.page("claim/"))["night-1-kill"]
    claim(ada)
    assert claims(party).count() == 1


def test_a_later_claim_replaces_an_earlier_one_unless_it_is_hidden():
    party = first_day(mod=True)
    ada = party["Ada"]
    for name in ("Bo", "Bo", "Cy"):  # the first is tapped twice
        claim(ada, checked(party, name))
    first, second = claims(party)
    assert "Bo, found mafia" in ada.page() and "Cy, found mafia" in ada.page()
    listed = Caller(party).get("claims").json()["items"]
    assert [(each["post"], each["is_latest"]) for each in listed] == [
        (first.number, False),
        (second.number, True),
    ]

    party.mod.order("hide", post=second.number, reason="Posted for them by a friend")
    assert latest_claims(party.loaded)[ada.seat.number].post == first.number
    assert "Cy, found" not in ada.page() + ada.page("screen/") + ada.page("thread/", q="found")
    assert Caller(party).get(f"posts/{second.number}").json()["data"] == {}
    assert [each["post"] for each in Caller(party).get("claims").json()["items"]] == [first.number]
    assert ada.get(f"posts/{second.number}/quote").status_code == 404


def test_a_claim_can_be_found_and_quoted():
    party = first_day()
    claim(party["Ada"], checked(party, "Bo") | {"odds": ""})
    number = claims(party).get().number
    assert f'id="post-{number}"' in party["Cy"].page("thread/", q="found mafia")
    words = "Ada claims: Night 0. Investigate: Bo, found mafia."
    assert Caller(party).get(f"posts/{number}").json()["text"] == words
    quote = party["Cy"].get(f"posts/{number}/quote").json()["text"]
    party["Cy"].post(f"{quote} Really?")
    assert words in party.game.posts.last().html


def test_a_claim_is_shown_in_a_report_and_kept_in_an_export():
    party = first_day(mod=True)
    claim(party["Ada"], checked(party, "Bo"))
    post = claims(party).get()
    party["Cy"].do("message", text="Is this allowed?", post=post.number)
    assert re.search(
        "<blockquote.*?Bo, found mafia.*?Moderate this post", party.mod.page("dashboard/")
    )
    (game,) = personal_data(party["Ada"].user)["games"]
    assert game["claims"] == [{"number": post.number, "data": post.data}]


def test_a_claim_counts_towards_the_cap():
    party = first_day()
    Game.objects.update(post_cap=1)
    claim(party["Ada"])
    claim(party["Ada"])  # sent twice
    assert "cap of 1 post" in refusal_to_claim(party["Ada"], checked(party, "Bo"))
    assert "cap of 1 post" in party["Ada"].refused.post("And another thing")


def test_a_claim_is_under_the_locks_of_the_thread(clock):
    party = first_day(size=8)
    forms = {name: ticked(party[name].page("claim/")) for name in ("Ada", "Bo", "Cy")}
    party.wagon("Bo")
    assert "voted out" in party["Bo"].refused.do("claim/", **forms["Bo"])
    assert party["Cy"].page().count("/claim/") == 1
    party["Cy"].do("claim/", **forms["Cy"])
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    assert "You are out" in party["Bo"].refused.do("claim/", **forms["Bo"])
    assert "locked during Night 1" in party["Ada"].refused.do("claim/", **forms["Ada"])
    assert "claim-form" not in party["Ada"].page("claim/")
    assert "/claim/" not in party["Ada"].page()
    assert claims(party).count() == 1


def test_a_form_from_yesterday_comes_back_with_its_answers_and_the_new_night(clock):
    party = first_day()
    ada = party["Ada"]
    old = ticked(ada.page("claim/")) | checked(party, "Bo")
    to_the_next_day(party, clock)
    answer = ada.client.post(f"{party.url}claim/", old)
    assert answer.status_code == 409
    assert "Night 1 has ended" in answer.text
    again = ticked(answer.text)
    assert (again["nights"], again["result-0"]) == ("2", "mafia")
    ada.do("claim/", **again)
    assert len(claims(party).get().data["claim"]["nights"]) == 2


def test_a_liar_can_go_back_to_their_last_claim(clock):
    party = first_day()
    ada = party["Ada"]
    claim(ada, checked(party, "Bo"))
    page = to_the_next_day(party, clock)["Ada"].page("claim/")
    assert "differs from your last claim" in page
    assert ticked(page)["night-0-investigate"] == ""
    again = ada.client.post(f"{party.url}claim/", ticked(page) | {"as-before": ""}).text
    assert ticked(again)["night-0-investigate"] == str(party.number("Bo"))
    assert "differs from your last claim" not in again
    assert claims(party).count() == 1


def test_answers_that_no_night_could_have_had_are_refused():
    party = first_day(cupid="on", size=8)
    ada = party["Ada"]
    assert "couldn't be chosen" in refusal_to_claim(ada, checked(party, "Ada"))
    assert "needs its result" in refusal_to_claim(ada, checked(party, "Bo", result=""))
    assert "two different players" in refusal_to_claim(ada, {"night-0-lover-1": 1})
    assert "whole number" in refusal_to_claim(ada, {"night-0-lover-1": "Bo"})
    lovers = {"night-0-lover-1": party.number("Cy"), "night-0-lover-2": party.number("Ada")}
    claim(ada, lovers | {"result-0": "town"})
    assert re.search("Investigate: nobody. Lovers: (Ada and Cy|Cy and Ada).", ada.page())


def test_a_claim_stays_with_its_seat_and_keeps_no_name():
    party = first_day(mod=True)
    claim(party["Ada"], checked(party, "Bo"))
    party["Cy"].page("thread/", q="found")
    seat = party["Ada"].seat
    delete_account(party["Ada"].user)
    delete_account(party["Bo"].user)
    assert list(latest_claims(party.loaded)) == [seat.number]
    assert "Ada claims" not in party["Cy"].page()
    assert "Bo, found" not in party["Cy"].page()
    assert not Post.objects.filter(topic="claim", words__contains="ada").exists()


def test_only_a_player_has_a_form():
    party = first_day(mod=True)
    for person in (party.mod, party.stranger(), party.stranger("Zed")):
        assert "You have no seat" in person.get("claim/").text
        assert "/claim/" not in person.page()
    assert party["Ada"].page().count("/claim/") == 1


def test_gods_has_no_claims():
    party = first_day(variant="gods", size=8)
    assert "/claim/" not in party["Ada"].page()
    assert party["Ada"].refused.do("claim/") == "Gods has no claims."
    assert Caller(party, party["Ada"]).post("claims", nights=[]).json()["code"] == "not_allowed"
    assert Caller(party).get("claims").json()["items"] == []


def test_the_screen_draws_last_nights_claims(clock):
    party = to_the_next_day(first_day(), clock)
    ada, bo, cy = map(party.number, ("Ada", "Bo", "Cy"))
    claim(party["Ada"], {"night-1-kill": bo, "night-1-investigate": cy, "result-1": "town"})
    arrows = re.findall(r'data-claimed="([^"]*)"', party.stranger().page("screen/"))
    assert arrows == [f"{ada} {bo} kill", f"{ada} {cy} town"]
    to_the_next_day(party, clock)
    assert "data-claimed" not in party.stranger().page("screen/")


def test_a_program_reads_the_form_changes_it_and_posts_it():
    party = first_day()
    ada = Caller(party, party["Ada"])
    form = ada.get("claim-form").json()
    assert [(each["night"], each["key"]) for each in form["questions"]] == [(0, "cop")]
    assert form["rows"] == [form["truth"]["odds"]] == [{"mafia": 333, "dead": 0}]
    lie = {"nights": [{"cop": {"targets": [party.number("Bo")], "result": "mafia"}}], "odds": None}
    assert ada.post("claims", **lie).status_code == 200
    (listed,) = Caller(party).get("claims").json()["items"]
    about = {"post": party.game.last_post, "seat": party.number("Ada"), "is_latest": True}
    assert listed == lie | about

    for wrong, code in (
        ({"nights": []}, "too_late"),
        ({"nights": [{}]}, "invalid"),
        ({"nights": [{"witch": {"targets": []}}]}, "invalid"),
        ({"nights": lie["nights"] * 2}, "invalid"),
        (lie | {"odds": {"mafia": 1001, "dead": 0}}, "invalid"),
    ):
        assert ada.post("claims", **wrong).json()["code"] == code


def test_a_large_tables_form_has_lists_in_place_of_faces(monkeypatch):
    party = first_day()
    with_faces = ticked(party["Ada"].page("claim/"))
    monkeypatch.setattr("games.claims.pages.form.MOST_FACES", 4)
    page = party["Ada"].page("claim/")
    assert "picker" not in claim_form_in(page)
    assert ticked(page) == with_faces
