import csv
import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client

from engine import verify
from games.jobs.replay_parts import parts_of
from tests.engine.fair_games import fair_game
from tests.openings import first_day
from tests.playing import Party, unindented
from tests.records import NIGHT, NO_LYNCH, record, vector


def upload(content, client=None):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = SimpleUploadedFile("a.json", raw)
    return (client or Client()).post("/records/", {"record": file}, follow=True)


def test_a_finished_game_opens_whole(clock):
    party = first_day()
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
    assert f"The {party.game.result} won" in thread
    # Every colour, typeface and picture is in the file.
    assert not re.findall(r'(?:src=|href=|url\()"(?!data:|#)[^"]*', thread)
    assert set(re.findall(r"var\((--[\w-]+)\)", thread)) <= set(re.findall(r"(--[\w-]+):", thread))
    rows = list(csv.reader(io.StringIO(reader.get("replay/odds.csv").text)))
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


def test_a_page_past_the_last_world_is_the_last(clock):
    url = upload(record()).redirect_chain[0][0]
    page = Client().get(url + "worlds/", {"page": 99}).content.decode()
    assert "Page 5 of 5" in page and "World 120<" in page


def test_an_upload_says_what_was_checked_and_what_was_not(clock):
    game = fair_game(0)
    page = upload(game).content.decode()
    assert re.search(r"Verified: the seed and \d+ draws", page)
    assert "choices are not covered" in page and "played on this site" not in page
    game["events"][1]["flips"]["Ada"] = "mafia-3"
    assert "event 2 (Day 1): the flip of &quot;Ada&quot; is mafia-3" in upload(game).text


def test_an_upload_of_a_game_played_here_is_held_against_the_original(clock):
    party = first_day(size=8, variant="gods", mod=True).wagon("Hal")
    party.mod.order("abandon", reason="Compromised")
    exported = party.mod.get("replay/record.json").json()
    page = upload(exported).text
    assert "Verified: the seed only" in page and "the choices match those stored here" in page
    edits = {
        "event 1 is not what was played": {"events": [{"type": "day"}]},
        "stops before event 1": {"events": []},
        "the set-up differs": {"house_rules": {"mafia_win_by_majority": True}},
    }
    for message, edit in [*edits.items(), ("the set-up differs", {"cals": {"Ada": "Bo"}})]:
        page = upload(exported | edit).text
        assert message in page and "Verified" not in page
    swapped = json.dumps(exported).replace("Ada", "\t").replace("Hal", "Ada").replace("\t", "Hal")
    assert "its players are in other seats" in upload(swapped.encode()).text
    assert "names differ" in upload(json.dumps(exported).replace("Ada", "Zed").encode()).text


def test_every_page_of_a_changed_record_warns(clock):
    party = first_day().play_to_the_end(clock)
    exported = party["Ada"].get("replay/record.json").json()

    def warnings(played):
        url = upload(played).redirect_chain[0][0]
        return [Client().get(url + page).text.count("on trust") for page in ("", "worlds/")]

    assert warnings(exported) == [0, 0]
    assert warnings(exported | {"commitment": "00" * 32}) == [1, 1]
    assert warnings(exported | {"events": exported["events"][:-1]}) == [1, 1]
    assert warnings(json.dumps(exported).replace("Ada", "Zed").encode()) == [1, 1]


@pytest.mark.parametrize("variant", ["superposition", pytest.param("gods", marks=pytest.mark.slow)])
def test_each_post_is_beside_one_step_also_after_modkills(clock, variant):
    party = Party(size=9, variant=variant, mod=True).start()
    party.mod.order("modkill", about="Ivy", reason="Outside talk")
    party.finish_forms()
    party["Ada"].post("Before the modkill")
    party.mod.order("modkill", about="Hal", reason="Outside talk")
    party.mod.post("After the modkill")
    clock.wait(hours=48)
    party.mod.order("abandon", reason="Compromised")

    steps = len(party.mod.get("replay/record.json").json()["events"]) + 1
    pages = [party.mod.page("replay/", step=step) for step in range(steps)]
    shown = [int(number) for page in pages for number in re.findall(r'id="post-(\d+)"', page)]
    assert shown == list(range(1, party.game.last_post + 1))
    modkill = next(page for page in pages if re.search(r"<h2>\s*Modkill of Hal", page))
    assert "Before the modkill" in modkill and "After the modkill" not in modkill
    rows = csv.DictReader(io.StringIO(party.mod.get("replay/odds.csv").text))
    phases = {row["Phase"] for row in rows}
    assert len(phases) == steps and "Modkill of Hal" in phases


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_a_game_abandoned_before_play_has_its_replay_page(clock, variant):
    party = Party(size=8, variant=variant, mod=True).start()
    assert "> Replay </a>" not in party["Ada"].page()
    party.mod.order("abandon", reason="Compromised")
    assert "> Replay </a>" in party["Ada"].page()
    page = party["Ada"].page("replay/")
    assert "The game was abandoned." in page and "Compromised" in page
    for link in re.findall(r'href="(/games/\w+/replay/[^"]*)"', page):
        assert party["Ada"].client.get(link).status_code == 200


def test_right_to_left_names_keep_their_places(clock):
    played = json.dumps(vector("gods/eight.json")["record"])
    played = played.replace('"Bo"', '"דנה"').replace('"Gus"', '"سمير"')
    url = upload(played.encode()).redirect_chain[0][0]
    page = unindented(Client().get(url, {"step": 1, "seat": 99}).text)
    assert "<bdi>דנה</bdi> → <bdi>سمير</bdi>" in " ".join(
        re.sub(r"</?span[^>]*>", "", page).split()
    )
    assert "سمير" not in re.sub(r"<bdi.*?</bdi>|<[^>]*>", "", page)


def test_the_story_comes_before_the_proof_and_tells_the_dead_why(clock):
    party = first_day()
    party.play_to_the_end(clock)
    dead = next(seat for seat in party.loaded.seats.values() if seat.is_out)
    page = party[dead.name].page("replay/")
    parts = ["Why you died", "The turning point", "Who killed whom", "Verified", "record.json"]
    assert sorted(parts, key=page.index) == parts
    assert "Why you died" not in party.stranger().page("replay/")


def test_gods_names_who_did_each_deed_and_who_took_the_lead():
    played = vector("gods/nine.json")["record"]
    review = dict(parts_of(json.dumps(played).encode(), None))["review"]
    names = played["players"]
    kills = 0
    for event, step in zip(played["events"], review["steps"][1:], strict=True):
        for realm in step["realms"]:
            jobs = {person["seat"]: person["job"] for person in realm["people"]}
            for deed in (each for each in realm["deeds"] if each["what"] == "killed"):
                kills += 1
                assert {jobs[seat] for seat in deed["by"]} == {"mafia"}
                assert {event["points"][names[s]] for s in deed["by"]} == {names[deed["seat"]]}
    assert kills
    turn = review["turning_point"]
    assert turn["god"] in review["winners"] and turn["deaths"] < turn["rivals_deaths"]


def test_three_winners_are_listed_and_the_undead_are_among_their_voters(clock):
    names = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]
    won = {"Hal": "mafia", "Gus": "ghost", "Fay": "necromancer"}
    lost = {"Ada": "mafia", "Bo": "ghost", "Cy": "necromancer"}
    played = {
        "format": 2,
        "variant": "gods",
        "players": names,
        "seed": "00" * 32,
        "job_counts": {"mafia": 1, "medic": 0, "priest": 0},
        "jobs": {god: won if god in lost else lost for god in names},
        "events": [
            {"type": "day"},
            {"type": "night", "points": {"Fay": "Gus"}},
            # In Ada's realm that is 3 of 7 voters, and the undead Gus makes it 4.
            {"type": "day", "votes": dict.fromkeys(["Ada", "Bo", "Cy", "Fay", "Gus"], "Hal")},
        ],
    }
    page = unindented(upload(played).text)
    assert "Ada, Bo and Cy won." in page
    words = " ".join(re.sub(r"<[^>]*>", " ", page).split())
    assert "voted out by Bo Cy Fay Gus undead Hal (mafia) was voted out, by 4 of the 7" in words
    context = {"loaded": first_day().loaded, "ending": {"winners": [0, 1, 2]}}
    assert "Ada, Bo and Cy won" in unindented(
        render_to_string("variants/gods/result.html", context)
    )
