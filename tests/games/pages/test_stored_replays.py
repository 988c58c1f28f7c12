"""A replay is built once, apart from the web process, and within a budget."""

import hashlib
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client

from engine import words
from engine.records import play_through
from games import queue
from games.accounts.leaving import delete_account
from games.jobs import replays as building
from games.jobs.cleaning import clean_up
from games.jobs.replay_parts import parts_of
from games.jobs.retries import lease
from games.languages import Wording, worded
from games.models import ReplayPart, StoredReplay, Upload
from games.pages.replays import as_csv
from games.reads import replays
from tests.engine.fair_games import fair_game
from tests.form_tokens import without_form_tokens
from tests.games.pages.test_replay_pages import upload
from tests.openings import first_day
from tests.records import NO_LYNCH, lynch, night, record, vector


@pytest.fixture
def builds(monkeypatch):
    """For each, whether it ran inside a transaction."""
    seen = []
    work_out = building.work_out

    def counted(raw, budget):
        seen.append(connection.in_atomic_block)
        return work_out(raw, budget)

    monkeypatch.setattr(building, "work_out", counted)
    return seen


@pytest.fixture
def party(clock):
    party = first_day(mod=True)
    party.mod.order("abandon", reason="Enough")
    return party


def test_ten_readers_at_once_build_it_once(party, builds):
    def read(path):
        try:
            return Client().get(party.url + path).status_code
        finally:
            connection.close()

    paths = ["replay/"] * 8 + ["replay/worlds/", "replay/odds.csv"]
    with ThreadPoolExecutor(10) as threads:
        assert list(threads.map(read, paths)) == [200] * 10
    assert len(builds) == 1


def test_another_version_is_built_anew_and_the_old_one_goes(party, builds, monkeypatch):
    party.mod.page("replay/")
    monkeypatch.setattr(replays, "VERSION", replays.VERSION + 1)
    party.mod.page("replay/")
    clean_up()
    party.mod.page("replay/")
    assert len(builds) == 2
    assert StoredReplay.objects.get().version == replays.VERSION


def test_a_change_to_what_is_stored_needs_a_new_version():
    stored = []
    for name in ("superposition/modkill.json", "gods/nine.json"):
        parts = dict(parts_of(json.dumps(vector(name)["record"]).encode(), None))
        stored += [parts["review"], parts["verdict"], parts.get("state/0", {}).get("version")]
    digest = hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()[:12]
    assert (replays.VERSION, digest) == (5, "c07b11420efc")


class Bracketing:
    """Stands in for another language."""

    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, singular, plural, number):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


def with_every_role():
    kills = {"Ada": "Eli", "Bo": "Eli", "Cy": "Bo", "Dee": "Eli", "Eli": "Dee"}
    return record(
        night(marks={"Dee": "Cy"}, lovers={"Bo": ["Ada", "Eli"]}),
        NO_LYNCH,
        night(kills=kills, protections={"Ada": "Bo"}),
        lynch("Dee", Dee="hunter", Cy="mafia-1"),
        size=5,
        mafia=1,
        cops=0,
        format=2,
        roles=["doctor", "hunter", "cupid"],
    )


RECORDS = {
    "roles": with_every_role,
    "fair": lambda: fair_game(0),
    "modkill": lambda: vector("superposition/modkill.json")["record"],
    "gods": lambda: vector("gods/nine.json")["record"],
}


@pytest.mark.parametrize("name", RECORDS)
def test_a_stored_replay_has_no_words_whatever_wording_built_it(name, monkeypatch):
    played = RECORDS[name]()
    raw = json.dumps(played).encode()
    parts = dict(parts_of(raw, None))
    monkeypatch.setattr(words, "_translator", Bracketing())
    assert dict(parts_of(raw, None)) == parts
    texts = set(re.findall(r'"([^"]*)"', json.dumps([parts["review"], parts["story"]])))
    keys_and_odds = {text for text in texts if re.fullmatch(r"[a-z_]+(-\d+)?|[<>\d.]+%", text)}
    assert texts - keys_and_odds == set(played["players"])


@pytest.mark.parametrize("name", ["roles", "gods"])
def test_one_stored_replay_serves_each_wording(name, clock, builds, monkeypatch):
    url = upload(RECORDS[name]()).redirect_chain[0][0]
    monkeypatch.setattr(words, "_translator", Bracketing())
    sentence = {"roles": "«Dee, the hunter, shot Cy on «Day 2».»", "gods": "«The mafia killed "}
    assert sentence[name] in re.sub(r"<[^>]*>", "", Client().get(url).text)
    assert len(builds) == 1


def test_a_wrong_file_is_refused_in_each_wording(clock, builds, monkeypatch):
    assert "record: not valid JSON at line 1" in upload(b"{").text
    monkeypatch.setattr(words, "_translator", Bracketing())
    assert "record: «not valid JSON at line 1" in upload(b"{").text
    assert len(builds) == 1


def test_the_spreadsheet_is_the_same_in_every_wording(clock):
    upload(with_every_role())
    replay = replays.replay_of_upload(bytes(Upload.objects.get().packed))
    in_english = as_csv(replay)
    with worded(Wording("ja", "werewolf")):
        assert as_csv(replay) == in_english


def test_a_deleted_name_leaves_the_stored_replay(party):
    assert "Ada" in party.mod.page("replay/worlds/")
    delete_account(party["Ada"].user)
    assert not ReplayPart.objects.exists()
    assert "Ada" not in without_form_tokens(party.mod.page("replay/worlds/"))


def test_with_the_broker_down_the_record_still_downloads(party, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(queue, "send", lambda *_: False)
        answer = party.mod.get("replay/")
        assert answer.status_code == 503 and "ready yet" in answer.text
        assert party.mod.get("replay/record.json").status_code == 200
    assert "Verified" in party.mod.page("replay/")


def test_a_lost_task_is_sent_again(party, monkeypatch):
    monkeypatch.setattr(replays, "_ASK_EVERY_SECONDS", 0)
    send = queue.send

    def lose_the_first(task, key):
        monkeypatch.setattr(queue, "send", send)
        return True

    monkeypatch.setattr(queue, "send", lose_the_first)
    assert "Verified" in party.mod.page("replay/")


def test_a_dead_worker_holds_up_only_its_own_kind_and_not_for_good(party, clock, monkeypatch):
    with lease("upload's replay", 0):
        with monkeypatch.context() as patch:
            patch.setattr(replays, "PATIENCE_SECONDS", 0.1)
            assert upload(record()).status_code == 503
        assert "Verified" in party.mod.page("replay/")
        clock.move(seconds=building.FOR_AN_UPLOAD.seconds + 10)
        assert upload(record()).status_code == 200


def test_a_crash_is_not_remembered(party, monkeypatch):
    def crash(raw, budget):
        raise subprocess.CalledProcessError(1, "python")

    with monkeypatch.context() as patch:
        patch.setattr(building, "work_out", crash)
        assert party.mod.get("replay/").status_code == 503
    assert "Verified" in party.mod.page("replay/")


def test_an_upload_is_worked_out_once_with_no_lock_held(clock, builds):
    client = Client(headers={"Idempotency-Key": "k" * 20})
    first, second = (upload(record(), client).redirect_chain[0][0] for _ in range(2))
    assert first == second
    assert Client().get(first + "worlds/").status_code == 200
    assert builds == [False]
    clock.move(hours=25)
    clean_up()
    assert not (Upload.objects.exists() or StoredReplay.objects.exists())


@pytest.mark.parametrize("limit", [{"processor_seconds": 0.01}, {"memory": 10**6}, {"stored": 99}])
def test_an_upload_over_its_budget_is_refused_and_not_tried_again(
    clock, builds, monkeypatch, limit
):
    monkeypatch.setattr(building, "FOR_AN_UPLOAD", replace(building.FOR_AN_UPLOAD, **limit))
    for _ in range(2):
        answer = upload(record(format=2, roles=["doctor", "cupid"]))
        assert answer.status_code == 400 and "too long to show" in answer.text
    assert len(builds) == 1
    assert not Upload.objects.exists()


def test_each_stored_state_has_the_worlds_of_its_step(clock):
    played = vector("superposition/modkill.json")["record"]
    upload(played)
    replay = replays.replay_of_upload(bytes(Upload.objects.get().packed))
    for step, (state, _) in enumerate(play_through(played)):
        browse = replay.variant.browse
        assert browse(replay.state_at(step), [], 0, 25) == browse(state, [], 0, 25)


def test_a_large_games_charts_are_drawn_for_those_who_ask(clock, monkeypatch):
    url = upload(record()).redirect_chain[0][0]
    assert "chart-wall" in Client().get(url).text
    monkeypatch.setattr("games.views.replay._MOST_CHART_POINTS", 1)
    page = Client().get(url).text
    assert "chart-wall" not in page and "?charts=1" in page
    assert "chart-wall" in Client().get(url, {"charts": 1}).text
