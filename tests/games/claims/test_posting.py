from games.actions.update import updating
from games.claims.actions.posting import post_claim
from games.claims.reads.claims import latest_claims, truth_of
from games.claims.reads.history import public_history
from tests.playing import Party


def test_a_claim_is_a_post_that_is_worded_when_shown(clock):
    party = Party().start()
    party["Ada"].choose(investigate=party.people[1].name)
    party.finish_forms()
    with updating(party.game.pk) as update:
        seat = update.seats[party.number("Ada")]
        truth = truth_of(update, public_history(update), seat)
        post = post_claim(update, seat, truth)
    assert latest_claims(party.loaded) == {seat.number: (post.number, truth)}
    assert f"Investigate: {party.people[1].name}, found" in party.stranger().page()
