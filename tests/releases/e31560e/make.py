"""Plays the games of this folder's site. It runs on the release's code: see README.md."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django

HERE = Path(__file__).resolve().parent
SECRET_KEY = "only-for-tests-" * 4
PASSWORD = "only for tests"
SERVICE = "service.invalid"  # a test puts its own loopback service in its place
DATA = tempfile.TemporaryDirectory()

os.environ["DJANGO_SETTINGS_MODULE"] = "quantum_mafia.settings"
os.environ["QUANTUM_MAFIA_DATA"] = DATA.name
os.environ["SECRET_KEY"] = SECRET_KEY
os.environ["DISCORD_HOSTS"] = SERVICE
os.environ["PUSH_HOSTS"] = SERVICE
os.environ["LIMIT_SCALE"] = "100"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402
from django.utils import timezone  # noqa: E402
from games.delivery.push import keys  # noqa: E402
from games.reads.entries import digest_of, entries_of  # noqa: E402
from games.reads.seat_links import link_paths  # noqa: E402

from tests import chance  # noqa: E402
from tests.callers import Caller  # noqa: E402
from tests.playing import SCRIPTED, Clock, Party, Person  # noqa: E402
from tests.pushes import Browser  # noqa: E402
from tests.records import NAMES  # noqa: E402
from tests.rosters import RosterGame  # noqa: E402
from tests.seat_links import LinkHolder  # noqa: E402
from tests.services import Service  # noqa: E402

EVERY_ROLE = {"doctor": True, "hunter": True, "cupid": True}
games = {}
others = {}  # for each game, its people who have no seat
sent = {}  # what people hold outside the site: links, and an API token


def game(label, **settings):
    games[label] = Party(**{"size": 5, "title": label} | settings)
    return games[label]


def roster_game(label, mode, size=6, **settings):
    party = RosterGame(mode, NAMES[:size], **settings)
    games[label] = party
    others[party.url] = [party.host]
    return party


def follow_link(party, name, **invitation):
    person = Person(name, party)
    link = party.game.invitations.get(**invitation).get_absolute_url()
    assert "go" in person.client.post(link, {"name": name}, headers=SCRIPTED).json()
    return person


def sign_up(person, username):
    fields = {"username": username, "email": f"{username}@example.com"}
    fields |= {"password1": PASSWORD, "password2": PASSWORD}
    assert person.client.post("/sign-up/", fields).status_code == 302


def end_night(party):
    reviewed = digest_of(entries_of(party.loaded))
    party.mod.do("run/end-night", phase=party.phase.index, reviewed=reviewed)


def lock_in(party, seats):
    for seat in seats:
        party.host.do("choose-for", seat=seat.number, phase=party.phase.index, lock="")


def finished_games(clock):
    ended = game("Ended", size=7, mafia=1, **EVERY_ROLE).to_day().play_to_the_end(clock)
    assert ended.host.page("replay/")
    ended["Bo"].do("play-again")
    gods = game("Gods ended", variant="gods", size=8).start()
    gods["Ada"].choose(lock=False, cal="Bo")
    assert gods.finish_forms().play_to_the_end(clock).host.page("replay/")


def forum_game(clock):
    settings = {"has_graveyard": "on", "opening_post": "Be **kind**.", "post_cap": 50}
    party = game("Forum", size=9, mafia=3, mod=True, **settings | EVERY_ROLE)
    mod = party.mod
    sign_up(party["Cy"], "cy")
    party.to_day()
    mod.do("edit-opening", text="Be **kind**, and brief.", edits=0)
    party["Ada"].post("Ada's own words. **vote: Bo**")
    party["Ada"].do("message", text="Ada reports this", post=party.game.last_post)
    party["Ada"].do("message", text="From Ada to the mod")
    mod.order("message", about="Ada", text="From the mod to Ada")
    mod.order("warn", about="Ada", reason="Ada was rude")
    mod.order("open-seat", about="Ada", reason="Ada has to go")
    mod.order("invite", about="Ada")
    others[party.url] = [party["Ada"]]
    party.people[0] = follow_link(party, "Zed", seat__number=0)

    mod.order("modkill", about="Ivy", reason="Outside talk")
    clock.wait(seconds=1)
    party["Ivy"].do("graveyard/post", text="It was **Bo**", token="1")
    mod.do("graveyard/invite")
    others[party.url].append(follow_link(party, "Wren", role="guest"))
    if not party.phase.is_day:
        party.finish_forms()
    mod.order("invite-mod")
    sent["invitation"] = party.game.invitations.get(role="co").get_absolute_url()

    mod.do("webhook", address=f"https://{SERVICE}/api/webhooks/123/token")
    Browser(Service(SERVICE), "phone").subscribe(party["Bo"])
    party["Dee"].post("@Bo and @Cy, well? **vote: Cy**")
    sent["push_key"] = keys.public_key()
    sent["sign_in"] = party["Bo"].user.sign_in_path()
    sent["token"] = Caller(party, party["Dee"]).token
    Client().post("/sign-in/", {"username": "cy", "password": "wrong"})


def own_devices():
    lobby = game("Lobby", people=3, access="invitation", sign_up_post="Who is in?")
    lobby["Bo"].do("lobby-chat", text="Hello")
    sent["join"] = f"/join/{lobby.game.invite_key}/"
    game("Anonymous", is_anonymous="on").start()
    game("Gods", variant="gods", size=8).to_day().wagon("No lynch")["Bo"].choose(point="Hal")

    shared = game("Shared phone", people=4, pace="live")
    shared.host.do("add-friend", name="Zed")
    shared.start()


def one_device():
    night = roster_game("One device", "one_device")
    lock_in(night, night.loaded.living[:2])
    gods = roster_game("Gods on one device", "one_device", 8, variant="gods")
    gods.host.do("choose-for", seat=0, phase=gods.phase.index, fill="")


def run_by_a_mod():
    party = roster_game("Desk", "mod_run")
    party.mod.order("links-on")
    end_night(party)
    party.mod.do("run/end-day", phase=party.phase.index, lynch=-1)
    party.mod.order("replace-name", about="Fay", name="Zed")
    party.mod.do("run/enter", phase=party.phase.index, text="Ada: kill Bo, check Cy")
    LinkHolder(party, "Bo").choose(kill="Cy")
    party.mod.do("run/outbox/tick", key="1")
    sent["seat"] = link_paths(party.game)[party.number("Cy")]

    gods = roster_game("Gods at the desk", "mod_run", 8, variant="gods")
    gods.mod.do("run/enter", phase=gods.phase.index, fill="")
    end_night(gods)


def describe(party):
    people = [*party.people, *others.get(party.url, []), *filter(None, [party.mod])]
    cookies = {person.name: person.client.cookies["qm_session"].value for person in people}
    return {"code": party.game.code, "sessions": cookies}


def save():
    site = {"made_at": timezone.now().isoformat(), "secret_key": SECRET_KEY, "password": PASSWORD}
    site["sent"] = sent
    site["games"] = {label: describe(party) for label, party in games.items()}
    (HERE / "site.json").write_text(json.dumps(site, indent=1) + "\n")
    connection.close()
    backup = [sys.executable, "-m", "quantum_mafia", "backup", HERE / "site.backup"]
    subprocess.run(backup, check=True)
    database = Path(DATA.name) / "games.sqlite3"
    with closing(sqlite3.connect(database)) as opened:
        opened.execute("VACUUM")
    (HERE / "games.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes()))


def main():
    call_command("migrate", verbosity=0)
    setup_test_environment()
    chance.fix(1)
    with Clock() as clock:
        finished_games(clock)
        forum_game(clock)
        own_devices()
        one_device()
        run_by_a_mod()
        save()
    for label, party in games.items():
        print(label, party.game.status, party.phase, party.phase and party.phase.stage, sep=" | ")


if __name__ == "__main__":
    main()
