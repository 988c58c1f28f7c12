import csv
import io
import json
from subprocess import CalledProcessError

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from engine import verify
from games import estimates, sweeps
from games.models import Estimate
from tests.playing import Party
from tests.records import NIGHT, NO_LYNCH, record, vector


def upload(content):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    return Client().post("/records/", {"record": SimpleUploadedFile("a.json", raw)}, follow=True)


def test_a_finished_game_opens_whole(clock):
    party = Party().to_day()
    party["Ada"].post("For the record")
    reader = party.stranger()
    files = [
        "replay/",
        "replay/worlds/",
        "replay/record.json",
        "replay/thread.html",
        "replay/odds.csv",
    ]
    assert {reader.get(path).status_code for path in files} == {404}
    party.play_to_the_end(clock)

    exported = reader.get("replay/record.json").json()
    assert verify(exported) is None
    assert exported["commitment"] == party.game.commitment
    for step in range(len(exported["events"]) + 1):
        assert "Verified" in reader.page("replay/", step=step)
    assert "For the record" in reader.page("replay/", step=2)
    thread = reader.page("replay/thread.html")
    assert "For the record" in thread and "<script" not in thread and "<link" not in thread
    rows = list(csv.reader(io.StringIO(reader.page("replay/odds.csv"))))
    assert rows[1] == ["0", "The start", "Ada", "120", "66.7%", "33.3%", "16.7%", "0%", ""]
    assert "40 of 120 worlds" in reader.page("replay/worlds/", **{"who": 0, "is": "mafia"})


@pytest.mark.parametrize("name", ["superposition/modkill.json", "gods/nine.json"])
def test_an_uploaded_record_has_a_replay(clock, name):
    response = upload(vector(name)["record"])
    assert "Not verified" in response.content.decode()
    assert Client().get(response.redirect_chain[0][0], {"step": 3}).status_code == 200


def test_the_last_of_ten_to_the_fifty_worlds_has_a_page(clock):
    url = upload(record(players=[f"P{n}" for n in range(100)], mafia=25)).redirect_chain[0][0]
    page = Client().get(url + "worlds/", {"page": 10**45}).content.decode()
    assert f"{25 * 10**45:,}" in page


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (record(NIGHT, NIGHT), "event 2: two nights in a row"),
        (b"{", "not valid JSON at line 1"),
        (b" " * 5_000_001, "at most 5 MB"),
    ],
    ids=["order", "json", "size"],
)
def test_a_bad_upload_gets_the_command_lines_error(clock, content, message):
    assert message in upload(content).content.decode()


def test_an_uploaded_name_is_text_even_if_it_is_no_valid_unicode(clock):
    page = upload(record(players=["<b>\ud800", *"ABCD"])).content.decode()
    assert "&lt;b&gt;?" in page


def test_the_work_on_an_upload_is_bounded(clock):
    ring = dict(zip("ABCDE", "BCDEA", strict=True))
    events = [NIGHT, *[NO_LYNCH, NIGHT | {"kills": ring}] * 5000]
    assert "too long to show" in upload(record(*events, players=[*ring], mafia=1)).content.decode()


def test_the_form_never_waits_for_its_estimate_and_warns_of_a_lopsided_game(clock, monkeypatch):
    monkeypatch.setattr(estimates, "_MOST_GAMES", 60)

    def ask(**changes):
        return (
            Client().post("/new/estimate", Party.DEFAULTS | {"size": 9} | changes).content.decode()
        )

    assert "You needn't wait" in ask(mafia=4)
    sweeps.sweep_estimates()
    answer = ask(mafia=4, auto_unvote="on")
    assert "heavily favours the mafia" in answer and "played by bots" in answer
    assert "fewer than half" in ask(mafia=5)
    assert Estimate.objects.count() == 1


def test_an_estimate_that_fails_leaves_the_queue(clock):
    preset = {"size": 3, "options": {}, "house_rules": {}}
    Estimate.objects.create(
        key="k", set_up={"variant": "gods", "preset": preset}, due_at=timezone.now()
    )
    with pytest.raises(CalledProcessError):
        estimates.compute("k")
    assert not Estimate.objects.exists()
