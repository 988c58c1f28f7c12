import pytest
from django.test import Client

from games.desk.reads.entries import entries_of
from games.models import Game, Notice
from games.reads.settings import Settings
from tests.playing import Party
from tests.records import NAMES
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")


def words(page):
    return " ".join(page.split())


def save(party, **changes):
    was = Settings.of(party.game)
    form = Party.DEFAULTS | {"variant": "gods", "size": was.size, "title": was.title}
    sent = form | {"was": was.model_dump_json()} | changes
    assert party.host.client.post(f"{party.url}settings/", sent).status_code == 302


def test_a_small_table_is_told_only_of_the_jobs_that_it_has():
    party = Party(5, variant="gods").start()
    appoints = "You appoint 2 mafia, a medic, a necromancer, and any others"
    for path in ("notebook/", "rules/"):
        page = words(party["Ada"].page(path))
        assert appoints in page
        assert "priest" not in page.lower()
    party.finish_forms()
    assert party.phase.title == "Day 1"


def test_jobs_that_do_not_fit_are_refused_with_the_reason():
    sent = Party.DEFAULTS | {"name": "Ada", "variant": "gods", "size": 5, "realm_priest": 1}
    response = Client().post("/new/", sent)
    assert response.status_code == 400
    assert "takes 6 players with its god, not 5" in response.text


def test_starting_with_fewer_follows_the_size_and_keeps_what_the_host_chose():
    party = Party(12, people=6, variant="gods", realm_medic=0)
    jobs = "realm each with 2 mafia, a necromancer and a priest"
    assert jobs in party.host.page()
    party.host.do("start-with-these", players=6)
    assert not party.game.in_lobby
    assert party.game.set_up == f"6 players, a {jobs}"


def test_the_settings_follow_the_size():
    party = Party(12, people=2, variant="gods", realm_medic=0)
    form = party.host.get("settings/").context["form"]
    assert [field.value() for field in form.option_fields()] == [None, None, 0, None, None]
    save(party, size=7, realm_medic=0)
    assert "2 mafia, a ghost, a necromancer and a priest" in party.game.set_up


def test_a_lobby_from_before_there_were_options_has_the_usual_jobs():
    party = Party(8, people=2, variant="gods")
    Game.objects.update(options={})
    save(party)
    assert not Notice.objects.filter(topic="settings").exists()


@pytest.mark.parametrize("mode", ["one_device", "mod_run"])
def test_a_roster_of_seven_gets_the_jobs_for_seven(mode):
    sent = Party.DEFAULTS | {"variant": "gods", "mode": mode, "roster": ", ".join(NAMES[:7])}
    assert Client().post("/new/", sent).status_code == 302
    assert "7 players, a realm each with 2 mafia, a ghost," in Game.objects.get().set_up


@pytest.mark.parametrize(
    ("mafia", "named", "taken"),
    [
        (1, "Bo", {"mafia": 1}),
        (2, "Bo and Cy", {"mafia-1": 1, "mafia-2": 2}),
        (2, "Bo, Cy, Dee", {}),
    ],
)
def test_pasted_appointments_are_read_against_this_games_jobs(mafia, named, taken):
    game = RosterGame("mod_run", variant="gods", realm_mafia=mafia, realm_ghost=0)
    text = f"Ada: mafia {named}; medic Eli\n\nBo: ghost Ada"
    game.mod.do("run/enter", phase=game.phase.index, text=text)
    assert entries_of(game.loaded)[0].answers == taken | {"medic": 4}
    reasons = " ".join(flag[1] for flag in game.mod.get("run/").context["leftovers"]["flags"])
    assert "Bo isn't asked “Ghost”" in reasons
    assert ("more answers than the question takes" in reasons) == (not taken)
