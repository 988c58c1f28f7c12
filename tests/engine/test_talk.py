from random import Random

import pytest

from engine.contract import BotVote, News, SeatView
from engine.gods.realm import Realm
from engine.superposition import talk
from engine.superposition.claims.history import Cell, Row
from engine.superposition.claims.story import NOBODY, Answer, Claim
from engine.talk import LAST_NIGHT, Cue, Query, alternatives, fresh
from engine.variants import VARIANTS


def claims(variant, *news):
    view = SeatView(0, range(8), [News(0, kind, data) for kind, data in news])
    return [remark.line for remark in VARIANTS[variant].bot_remarks(view, Cue("opening"))]


CLAIM = Claim(
    0,
    2,
    {
        Cell(0, 0, "cop"): Answer((3,), "mafia"),
        Cell(0, 1, "cop"): NOBODY,
        Cell(0, 1, "kill"): Answer((5,)),
    },
    Row(mafia=250, dead=0),
)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (Query(["cop"]), "On Night 0 I checked 3, and got mafia. On Night 1 I checked nobody."),
        (
            Query(["cop", "kill"], [LAST_NIGHT]),
            "On Night 1 I checked nobody. On Night 1 my kill was 5.",
        ),
        (Query(["cop"], target=3), "On Night 0 I checked 3, and got mafia."),
        (Query(["kill"], target=3), "On Night 1 my kill was 5."),
        (Query(["kill"], [0]), "Nobody had a kill on Night 0."),
        (Query(["kill"], [2]), "We haven't had Night 2 yet."),
        (Query(["doctor"]), "Nobody has had that choice."),
        (Query(["odds"]), "This morning I'm 25% mafia and 0% dead."),
    ],
)
def test_an_answer_is_read_from_the_claim(query, said):
    sentences = talk.answer(CLAIM, query)
    assert " ".join(remark.line.format(name=remark.about) for remark in sentences) == said


def test_only_whoever_chose_the_target_owns_up():
    assert talk.concerns(CLAIM, Query(["kill"], target=5))
    assert not talk.concerns(CLAIM, Query(["kill"], target=3))


def test_a_vote_cites_only_a_check_that_is_claimed():
    reasons = [
        talk.in_keeping(BotVote(seat, "", "wanted"), CLAIM, Random(0)).reason for seat in (3, 4)
    ]
    assert reasons == ["wanted", "hunch"]


def test_a_god_near_the_end_bluffs():
    jobs = {seat: "mafia" if seat < 4 else "townsperson" for seat in range(1, 8)}
    told = {"realm": Realm(jobs, frozenset({1, 2})).to_json(), "by_majority": False}
    said = claims("gods", ("realm", told))
    assert "Slow going in my realm: 3 deaths to go." in said
    assert not any("mafia" in line for line in said)


def test_no_line_is_used_twice():
    lines = alternatives("mention", ["{name}さん、どうも。", "{name}さん、それで?"], about=1)
    (about_another,) = alternatives("mention", ["Hello, {name}."], about=2)
    assert fresh(lines, [about_another.key], Random(0)) == lines[1]
    assert fresh(lines, [line.key for line in lines], Random(0)) is None
