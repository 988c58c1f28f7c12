"""Bots claim, answer from their claims, and call out what doesn't fit."""

from dataclasses import replace

import pytest

from engine.policies import LEVELS, Policy
from engine.superposition.call_outs import call_out
from engine.superposition.claims.check import check
from engine.superposition.claims.story import Answer, story_of
from engine.talk import Remark
from games.accounts.erasure import erase_name
from games.actions.play.bot_remarks import Saying
from games.actions.update import updating
from games.claims.actions.bots import VOLUNTEERS
from games.claims.actions.posting import post_claim
from games.claims.reads.claims import claim_posts, latest_claims, truth_of
from games.claims.reads.history import public_history
from games.models import Game
from tests.callers import Caller
from tests.playing import Party


def a_morning(clock, size=6, **settings):
    """Ada among bots, who have said all that they have to say."""
    party = Party(size=size, people=1, **settings).start()
    party["Ada"].choose()
    clock.wait(minutes=5)
    assert party.phase.title == "Day 1"
    return party, party["Ada"], list(party.game.seats.filter(is_bot=True))


def said(party, cue):
    return list(party.game.posts.filter(data__cue=cue))


def claimed_check(party, seat):
    (answer,) = latest_claims(party.loaded)[seat.number].claim.answers.values()
    name = party.loaded.name_of(answer.targets[0])
    return f"On Night 0 I checked {name}, and got {answer.result}."


def test_each_bot_claims_once_and_answers_from_its_claim(clock):
    party, ada, bots = a_morning(clock)
    assert sorted(post.seat_id for post in claim_posts(party.game)) == sorted(b.pk for b in bots)
    ada.post(f"{bots[0].name}, whats ur result")
    clock.wait(minutes=2)
    assert [(post.seat, post.text) for post in said(party, "question")] == [
        (bots[0], claimed_check(party, bots[0]))
    ]
    for _ in range(2):  # nobody repeats an answer to the table
        ada.post("who did you check?")
        clock.wait(minutes=2)
    answers = said(party, "question")
    assert sorted(post.text for post in answers) == sorted(claimed_check(party, b) for b in bots)


def test_what_holds_for_the_whole_table_is_said_once(clock):
    party, ada, _ = a_morning(clock)
    for _ in range(2):
        ada.post("who did you all kill")
        clock.wait(minutes=2)
    assert [post.text for post in said(party, "question")] == ["Nobody has had a kill yet."]


def test_a_question_under_a_quote_is_for_whoever_is_quoted(clock):
    party, ada, _ = a_morning(clock)
    post = claim_posts(party.game).last()
    ada.post(f'[quote="{post.seat.name}" post={post.number}]Hm[/quote] who did you kill?')
    clock.wait(minutes=2)
    answers = [(answer.seat, answer.text) for answer in said(party, "question")]
    assert answers == [(post.seat, "Nobody has had a kill yet.")]


def test_at_a_large_table_a_few_claim_and_the_rest_when_called_on(clock):
    party = Party(size=14, people=1).to_day()
    while party.game.posts.filter(topic="claim").count() < VOLUNTEERS:
        clock.wait(seconds=5)
    clock.wait(seconds=20)
    claims = claim_posts(party.game)
    assert VOLUNTEERS <= claims.count() < 13
    quiet = party.game.seats.filter(is_bot=True).exclude(pk__in=claims.values("seat")).first()
    party["Ada"].post(f"@{quiet.name} who did you check")
    clock.wait(minutes=2)
    assert [post.text for post in said(party, "question")] == [claimed_check(party, quiet)]


def test_bots_keep_to_the_post_cap(clock):
    party, ada, bots = a_morning(clock, post_cap=1)
    ada.post("who did you check?")
    clock.wait(minutes=2)
    assert len(party.votes) > 1
    for bot in bots:
        claim, *others = bot.posts.all()
        assert claim.topic == "claim"
        assert all(post.text.startswith("[b]") for post in others)


def test_no_reader_is_shown_what_the_bots_heard(clock):
    party, ada, bots = a_morning(clock, is_anonymous="on")
    ada.post(f"{bots[0].name}, who did you check?")
    clock.wait(minutes=2)
    assert said(party, "question")
    for shown in (ada.page(), Caller(party, ada).get("posts").text):
        assert "who did you check?" in shown
        assert not [key for key in ("name_at", '"heard"', '"cue"') if key in shown]


class Truthful(Policy):
    def claim(self, view, truth, rng):
        return truth


def claim_as_ada(party, lie):
    """Returns the verdict on everyone's claims."""
    seat = party["Ada"].seat
    history = public_history(party.loaded)
    claim = truth_of(party.loaded, history, seat)
    if lie:
        (cell,) = claim.answers
        claim = replace(claim, answers={cell: Answer(history.asks[cell].options[:1], "mafia")})
    with updating(party.game.pk) as update:
        post_claim(update, update.seats[seat.number], claim)
    return check(history, story_of(it.claim for it in latest_claims(party.loaded).values()))


@pytest.mark.parametrize(
    ("lie", "settings", "is_called_out"),
    [
        (True, {}, True),
        (False, {}, False),
        (True, {"has_board": False}, False),
        (True, {"bot_level": "steady"}, False),
    ],
)
def test_sharp_bots_call_out_what_the_exact_check_finds(
    clock, monkeypatch, lie, settings, is_called_out
):
    monkeypatch.setitem(LEVELS, "sharp", Truthful)
    party, _, _ = a_morning(clock, bot_level="sharp")
    Game.objects.update(**settings)
    verdict = claim_as_ada(party, lie)
    assert verdict.fits != lie
    clock.wait(minutes=5)
    calls = said(party, "misfit")
    assert len(calls) == is_called_out
    for call in calls:
        named = [seat.number for seat in party.game.seats.all() if seat.name in call.text]
        assert sorted(named) == verdict.suspects
        assert "suspect" in call.text


def test_a_suspect_does_not_call_out_and_nobody_does_once_all_are_out(clock, monkeypatch):
    monkeypatch.setitem(LEVELS, "steady", Truthful)
    party, _, _ = a_morning(clock)
    suspects = claim_as_ada(party, lie=True).suspects
    history = public_history(party.loaded)
    story = story_of(it.claim for it in latest_claims(party.loaded).values())
    silent = [seat for seat in history.seats if not call_out(history, story, seat, False)]
    assert silent == suspects
    others = [seat for seat in history.seats if seat not in suspects]
    monkeypatch.setattr(type(history), "living", lambda *_: others)
    assert call_out(history, story, others[0], False) is None


class Framing(Truthful):
    def claim(self, view, truth, rng):
        guilty = {cell: told._replace(result="mafia") for cell, told in truth.answers.items()}
        return replace(truth, answers=guilty)


@pytest.mark.parametrize(("policy", "calls"), [(Truthful, 0), (Framing, 1)])
def test_with_a_claim_missing_only_a_proof_is_called_out(clock, monkeypatch, policy, calls):
    monkeypatch.setitem(LEVELS, "sharp", policy)
    party, _, _ = a_morning(clock, bot_level="sharp")
    gaps = ["however the gaps are filled" in post.text for post in said(party, "misfit")]
    assert gaps == [True] * calls


def test_each_name_in_a_remark_can_be_erased(clock):
    party, ada, bots = a_morning(clock)
    me, other = ada.seat.number, bots[1].number
    with updating(party.game.pk) as update:
        sentences = [Remark("Hm, {name}.", me), Remark("It's {names}.", listed=(me, other))]
        Saying("misfit", sentences)(update, update.seats[bots[0].number])
        erase_name(update, ada.user)
    (post,) = said(party, "misfit")
    assert post.text == f"Hm, Deleted player 1. It's Deleted player 1 and {bots[1].name}."
    assert post.text[slice(*post.data["name_at"][-2:])] == bots[1].name


def test_people_get_sharp_bots_unless_they_choose(clock):
    assert Party(people=1, bot_level="").game.bot_level == "sharp"
    party = Party(people=1, bot_level="steady")
    assert party.game.bot_level == "steady"
    assert "steady ones" in party.host.page()
    host = Caller(party, party.host)
    assert host.post("settings", bot_level="best").status_code == 422
    host.post("settings", bot_level="sharp")
    assert host.get().json()["settings"]["bot_level"] == "sharp"
