"""What holds for every write, whoever asks for it."""

import pytest
from django.db.models import F
from django.template.loader import render_to_string

from games import limits
from games.actions.mod import host, operator, players
from games.delivery import frames
from games.models import Usage
from games.refusals import Refusal
from tests.playing import SCRIPTED, Party
from tests.routes import game_paths


def test_every_write_of_a_game_has_a_limit(clock):
    party = Party(mod=True).to_day()
    fields = {"seat": 1, "name": "Zed", "reason": "Why", "post": 1, "mod": 1, "message": 1}
    fields |= {"amount": 1, "unit": 1, "first": "2030-01-01", "last": "2030-01-01"}
    fields |= {"look": "fox", "colour": "gold"}
    limited = []
    for path in game_paths():
        person = party.mod if path.startswith("dashboard/") else party["Ada"]
        if person.get(path).status_code != 405 or path.startswith("turn/"):
            continue  # a turn is open only on a shared device, and its actions have routes here too
        Usage.objects.all().delete()
        person.client.post(party.url + path, fields | {"seen": "stale"}, headers=SCRIPTED)
        own = Usage.objects.exclude(key__startswith=limits.REFUSALS.what)
        assert own.update(count=F("count") + 10_000) == 1, path
        answer = person.client.post(party.url + path, fields, headers=SCRIPTED).json()
        assert answer["code"] == "over_limit", path
        limited.append(path)
    assert {"ask-to-resume", "choose", "note", "stop-waiting", "dashboard/warn"} < set(limited)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (players.warn, "not_a_mod"),
        (host.pause, "not_the_host"),
        (operator.close_game, "not_allowed"),
    ],
)
def test_rights_are_checked_with_no_view(clock, action, code):
    party = Party(mod=True).to_day()
    with pytest.raises(Refusal) as refusal:
        action.perform(party.game.pk, party["Ada"].user, action.fields(seat=1, reason="Why"))
    assert refusal.value.code == code
    assert not party.game.audit.exists()


def test_a_refusal_has_a_code_beside_its_sentence(clock):
    party = Party().to_day()
    sent = {"phase": 0, "candidate": 1}
    answer = party["Ada"].client.post(party.url + "vote", sent, headers=SCRIPTED).json()
    assert answer["code"] == "too_late"
    assert answer["problem"].startswith("Too late")


def test_a_fault_in_a_template_undoes_no_night(clock, monkeypatch, caplog):
    party = Party().start()

    def broken(name, context):
        if getattr(context.get("post"), "topic", "").endswith("morning"):
            raise ValueError("a slip in a template")
        return render_to_string(name, context)

    monkeypatch.setattr(frames, "render_to_string", broken)
    party.finish_forms()
    assert party.phase.is_day
    assert "can't be rendered" in caplog.text


def test_the_home_page_and_the_table_agree_on_what_to_do(clock):
    party = Party()
    ada = party["Ada"]

    def duties():
        (listed,) = ada.client.get("/").context["mine"]
        return listed.duty, ada.get().context["panels"].duty

    assert duties() == ("start", "start")
    ada.do("start")
    assert duties() == ("confirm", "confirm")
    for person in party.people:
        person.do("confirm")
    assert duties() == ("choose", "choose")
    party.finish_forms()
    assert duties() == ("vote", "vote")
    ada.vote("Bo")
    assert duties() == (None, None)
