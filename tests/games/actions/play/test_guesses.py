"""Those who are out name a mafia each day, in secret."""

import pytest

from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.models import Event, Guess, Moderator
from games.reads.guesses import guess_scores
from tests.callers import Caller
from tests.playing import Party, unindented
from tests.seat_links import LinkHolder, end_phase, with_links

pytestmark = pytest.mark.usefixtures("clock")
QUESTION = "Who will turn out to be mafia?"


def put_out(party, *names):
    """Only on the site, which is all that a guess looks at."""
    party.game.seats.filter(name__in=names).update(out_since_post=1)
    return party


def guess(person, name):
    party = person.party
    return person.do("guess", phase=party.phase.index, target=party.number(name))


def test_a_guess_is_one_a_day_and_shows_to_nobody_else():
    party = put_out(Party(size=8).to_day(), "Hal")
    hal = party["Hal"]
    assert QUESTION in hal.page() and QUESTION not in party["Ada"].page()
    before = (Event.objects.count(), party["Ada"].get("catch-up").json()["panels"].keys())
    for name in ("Ada", "Bo", "Bo"):
        guess(hal, name)
    assert [made.target for made in Guess.objects.all()] == [party.number("Bo")]
    assert "Your guess today: Bo" in hal.page()
    assert "Your guess today: Bo" in unindented(str(hal.get("catch-up").json()))
    assert before == (Event.objects.count(), party["Ada"].get("catch-up").json()["panels"].keys())
    assert "guess" not in party["Ada"].page().lower()
    assert guess_scores(party.loaded).guessers == []


def test_a_guess_needs_a_player_who_is_out_a_living_target_and_the_day():
    party = put_out(Party(size=8).to_day(), "Hal", "Gus")
    day = party.phase.index
    refused = party["Hal"].refused
    assert "who is out" in party["Ada"].refused.do("guess", phase=day, target=1)
    assert "Gus is out" in refused.do("guess", phase=day, target=party.number("Gus"))
    assert "no such player" in refused.do("guess", phase=day, target=-1)
    assert "Choose a player" in refused.do("guess", phase=day)
    assert "Too late" in refused.do("guess", phase=day - 1, target=0)
    party.game.moderators.create(user=party["Hal"].user, role=Moderator.Role.FORMER)
    assert "mods' secrets" in refused.do("guess", phase=day, target=0)
    assert QUESTION not in party["Hal"].page()


def test_a_shared_phone_takes_a_friends_guess_and_never_shows_it():
    party = put_out(Party(size=8).to_day(), "Hal")
    ada = party["Ada"]
    hal = {"seat": party.number("Hal"), "phase": party.phase.index, "target": 1}
    assert "Nobody shares" in ada.refused.do("guess-for", **hal)
    party.game.seats.filter(name="Hal").update(user=None, is_name_only=True, device_owner=ada.user)
    assert "Hal is out, and may guess" in ada.page()
    ada.do("guess-for", **hal)
    assert "Hal has guessed today" in ada.page() and "guess today:" not in ada.page()
    assert personal_data(ada.user)["games"][0]["guesses"] == []


def test_by_night_a_player_who_is_out_is_told_what_is_coming():
    party = put_out(Party(size=8).start(), "Hal")
    assert "Each day, guess" in party["Hal"].page()
    assert "Each day, guess" not in party["Ada"].page()
    assert "by day" in party["Hal"].refused.do("guess", phase=party.phase.index, target=0)


def test_the_end_scores_the_guesses_and_names_all_who_lead(clock):
    party = Party().to_day().play_to_the_end(clock)
    sides = {row["side"]: row["seat"] for row in party.game.ending["rows"]}
    day = party.game.phases.filter(kind="day").first()
    for name, side in (("Ada", "town"), ("Bo", "mafia"), ("Cy", "mafia")):
        Guess.objects.create(seat=party[name].seat, tenure=0, phase=day, target=sides[side])
    scores = guess_scores(party.loaded)
    assert [(one.seat.name, one.points) for one in scores.guessers] == [
        ("Bo", 1),
        ("Cy", 1),
        ("Ada", 0),
    ]
    assert [one.seat.name for one in scores.best] == ["Bo", "Cy"]
    page = party["Dee"].page()
    assert "Best guessers" in page and page.count(", right") == 2 and ", wrong" in page

    exported = personal_data(party["Bo"].user)["games"][0]["guesses"]
    assert exported == [{"phase__number": 1, "target": sides["mafia"]}]
    delete_account(party["Bo"].user)
    assert [one.seat.name for one in guess_scores(party.loaded).best] == ["Deleted player 1", "Cy"]


def test_a_seat_link_takes_a_guess_but_not_from_the_mod():
    party = with_links()
    while not party.phase.is_day:
        end_phase(party)
    bo = LinkHolder(put_out(party, "Bo"), "Bo")
    assert QUESTION in bo.page()
    guess(bo, "Ada")
    assert "Bo has guessed today" in bo.page()
    bo.client = party.mod.client
    assert "mods' secrets" in bo.refused.do("guess", phase=party.phase.index, target=2)


def test_the_api_shows_a_guess_only_to_its_maker():
    party = put_out(Party(size=8).to_day(), "Hal")
    hal, ada = (Caller(party, party[name]) for name in ("Hal", "Ada"))
    assert hal.post("guess", phase=party.phase.index, target=0).status_code == 200
    assert [each["target"] for each in hal.get("guesses").json()["guesses"]] == [0]
    assert ada.get("guesses").json() == {"guesses": [], "best": []}
