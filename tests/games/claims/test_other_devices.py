"""Claims on a shared phone, on one device, and by a seat's link."""

import pytest

from games.delivery.letters import public_blocks
from games.desk.pages.outbox import Outbox
from games.models import Webhook
from games.reads.letters import public_letter
from games.reads.webhooks import unsent_posts
from tests.claims import claim, ticked
from tests.games.actions.play.test_turns import open_turn, send
from tests.playing import Party, unindented
from tests.rosters import RosterGame
from tests.seat_links import LinkHolder, end_phase, with_links

pytestmark = pytest.mark.usefixtures("clock")


def claims(party):
    return party.game.posts.filter(topic="claim")


def test_on_a_shared_phone_only_a_private_turn_has_the_form():
    party = Party(size=6, people=5, pace="live")
    ada = party["Ada"]
    ada.do("add-friend", name="Zed")
    party.start()
    end_phase(party)
    assert "/claim/" in ada.page()
    assert "Who wants to claim?" in ada.page("claim/")
    assert "claim-form" not in ada.page("claim/") + ada.page(f"turn/{party.number('Zed')}/")
    assert "private turn" in ada.refused.do("claim/", nights=1)

    form = ticked(open_turn(ada, "Zed"))
    assert send(party["Bo"], "Zed", "claim", **form).status_code == 404
    assert "claim-form" not in send(ada, "Zed", "claim", **form).text
    assert claims(party).get().seat.name == "Zed"
    assert "Zed claims" in ada.page("claim/")


def test_on_one_device_a_refused_claim_stays_in_its_turn():
    party = RosterGame("one_device")
    end_phase(party)
    form = ticked(open_turn(party.host, "Ada")) | {"night-0-investigate": str(party.number("Bo"))}
    refused = send(party.host, "Ada", "claim", **form).text
    assert "needs its result" in refused
    assert ticked(refused) == form
    assert "claim-form" not in party.host.page(f"turn/{party.number('Ada')}/")

    passed_on = send(party.host, "Ada", "claim", **form | {"result-0": "town"}).text
    assert "Hand the phone to" in passed_on and "I am Ada" not in unindented(passed_on)
    party.host.do("skip-round", phase=party.phase.index)
    assert "Bo, found town" in party.host.page()
    assert "/claim/" in party.host.page()


def test_claims_by_link_share_a_step_of_the_outbox():
    party = with_links()
    end_phase(party)
    for name in ("Ada", "Cy"):
        holder = LinkHolder(party, name)
        claim(holder, {"night-0-investigate": party.number("Bo"), "result-0": "town", "odds": ""})
        assert f"{name} claims" in holder.page()

    def latest():
        box = Outbox(party.loaded, "https://mafia.example")
        return box.step(box.steps[0]["number"])

    assert latest()["title"] == "Claims"
    first, second = (message["texts"]["plain"][0] for message in latest()["messages"])
    assert "Ada claims" in first and "Night 0. Investigate: Bo, found town." in first
    assert "Cy claims" in second
    party.mod.order("hide", post=claims(party).last().number, reason="A mistake")
    assert latest()["total"] == 1

    form = ticked(holder.page("claim/"))
    party.mod.order("replace-link", "Cy")
    assert holder.client.post(f"{holder.url}claim/", form).status_code == 404


def test_a_webhook_is_sent_a_claim_but_no_typed_post():
    party = Party().to_day()
    webhook = Webhook(game=party.game, last_post=party.game.last_post)
    party["Ada"].post("Good morning")
    claim(party["Ada"])
    (post,) = unsent_posts(webhook)
    assert "Ada claims" in str(public_blocks(party.loaded, public_letter(party.loaded, post), ""))
