"""A seat that is played through the API says so, and gives nothing away by it."""

from games.actions.seats.replace import give_seat
from games.actions.update import updating
from games.models import Seat
from tests.callers import Caller
from tests.playing import Party

MARK = ">API</span>"


def vote(party, name):
    answer = Caller(party, party[name]).post("vote", phase=party.phase.index, candidate=1)
    assert answer.status_code == 200


def marked(party, person=None):
    return [seat["name"] for seat in Caller(party, person).get().json()["seats"] if seat["via_api"]]


def test_a_vote_marks_the_seat_until_it_changes_hands(clock):
    party = Party().to_day()
    assert MARK not in party["Bo"].page()
    vote(party, "Ada")
    assert party["Bo"].page().count(MARK) == 1
    assert marked(party) == ["Ada"]
    with updating(party.game.pk) as update:
        give_seat(update, update.seats[0], None)
    assert MARK not in party["Bo"].page()


def test_a_secret_form_is_told_to_the_mods_and_to_the_table_only_at_the_end(clock):
    party = Party(mod=True).start()
    before = party.game.last_event
    answer = Caller(party, party["Ada"]).post("form", phase=party.phase.index, choice={})
    assert answer.status_code == 200
    assert party.game.last_event == before
    assert MARK in party.mod.page("dashboard/")
    party.finish_forms()
    assert MARK not in party["Bo"].page()
    assert (marked(party, party["Bo"]), marked(party, party.mod)) == ([], ["Ada"])
    party.play_to_the_end(clock)
    assert MARK in party["Bo"].page()


def test_behind_an_alias_it_follows_its_player_and_is_hidden(clock):
    party = Party(is_anonymous="on")
    party.game.seats.filter(name="Cy").update(api_use=Seat.ApiUse.OPEN)
    party.start()
    assert party.game.hides_people
    assert party.game.seats.exclude(api_use=0).get() == party["Cy"].seat
    assert MARK not in party["Bo"].page()
