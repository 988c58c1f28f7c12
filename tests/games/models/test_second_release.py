"""A site of release e31560e, with both games in play in every mode, opens and plays on."""
# ruff: noqa: F811

from django.db import connection
from django.db.models import Value
from django.db.models.functions import Replace
from django.test import Client

from engine import verify
from games.desk.reads.entries import PASS, digest_of, entries_of
from games.jobs import sweeps
from games.models import PushSubscription, Webhook
from quantum_mafia import backups
from tests.games.models.test_releases import PAGES, assert_nothing_is_lost, take_turns
from tests.playing import Person
from tests.releases import SECOND, second_site  # noqa: F401
from tests.services import https_service

STANDING = {
    "Forum": ("own_devices", "Day 1"),
    "Anonymous": ("own_devices", "Night 0"),
    "Gods": ("own_devices", "Night 1"),
    "Shared phone": ("own_devices", "Night 0"),
    "One device": ("one_device", "Night 0"),
    "Gods on one device": ("one_device", "Appointing"),
    "Desk": ("mod_run", "Night 1"),
    "Gods at the desk": ("mod_run", "Day 1"),
}


def test_the_backup_restores_and_every_page_opens(second_site, tmp_path):
    backups.back_up(tmp_path / "restored.backup")
    connection.close()  # a backup leaves it set for reading
    assert_nothing_is_lost(SECOND, tmp_path / "restored.backup")
    for party in second_site.values():
        for page in PAGES + (["replay/", "replay/thread.html"] if party.game.is_over else []):
            assert party.host.get(page).status_code in (200, 302), (party.game, page)
    forum = second_site["Forum"]
    assert "and brief" in forum["Bo"].page("thread/")
    assert "It was <strong>Bo</strong>" in forum["Wren"].page("graveyard/")
    assert "Ada reports this" in forum.mod.page("dashboard/")
    assert "Ada reports this" not in forum["Zed"].page()
    assert "Hello" in second_site["Lobby"]["Ada"].page()
    pasted, by_link, *_ = entries_of(second_site["Desk"].loaded)
    assert pasted.answers == {"kill": 1, "investigate": 2}
    assert by_link.answers == {"kill": 2, "investigate": PASS}
    assert second_site["Desk"].mod.page("run/")


def test_what_people_hold_outside_the_site_still_works(second_site):
    sent = second_site.sent
    forum = second_site["Forum"]
    for link in ("invitation", "seat", "join"):
        assert Client().get(sent[link], follow=True).status_code == 200, link
    returning = Person("Bo", forum)
    returning.client.get(sent["sign_in"], follow=True)
    assert returning.seat.name == "Bo"
    assert sent["push_key"] in forum["Bo"].page()
    bot = Client(headers={"Authorization": f"Bearer {sent['token']}"})
    assert bot.get(f"/api/v1/games/{forum.code}/events").json()["items"]


def test_what_was_waiting_to_be_sent_is_sent(second_site, settings):
    with https_service() as service:
        settings.PUSH_HOSTS = [service.host]
        settings.DISCORD_HOSTS = [service.host]
        hosts = Value("service.invalid"), Value(service.host)
        PushSubscription.objects.update(endpoint=Replace("endpoint", *hosts))
        Webhook.objects.update(address=Replace("address", *hosts))
        second_site.clock.move(seconds=10)
        sweeps.sweep_pushes()
        sweeps.sweep_webhooks()
    paths = {each.path.partition("?")[0] for each in service.received}
    assert paths == {"/push/phone", "/api/webhooks/123/token"}


def end_the_day(party, route):
    living = [seat.number for seat in party.loaded.living]
    target = living[-party.phase.number % len(living)]
    votes = {f"vote-{number}": target for number in living}
    party.host.do(route, phase=party.phase.index, lynch=target, **votes)


def lock_in_for_friends(party):
    phase = party.phase
    for form in phase.submissions.filter(locked=False, seat__user=None):
        asked = {"seat": form.seat.number, "phase": phase.index}
        if phase.kind == "setup":
            party.host.do("choose-for", fill="", **asked)
            form.refresh_from_db()
        choices = {f"choice-{key}": seat for key, seat in form.choices.items()}
        party.host.do("choose-for", lock="", **asked | choices)


def play_a_phase(party):
    mode = party.game.mode
    if mode == "own_devices":
        take_turns(party)
    elif party.phase.is_day:
        end_the_day(party, "run/end-day" if mode == "mod_run" else "end-day")
    elif mode == "one_device":
        lock_in_for_friends(party)
    else:
        reviewed = digest_of(entries_of(party.loaded))
        party.mod.do("run/end-night", phase=party.phase.index, reviewed=reviewed)


def test_games_in_every_mode_play_on_to_their_end(second_site):
    running = {label: party for label, party in second_site.items() if party.game.in_play}
    assert {label: (p.game.mode, p.phase.title) for label, p in running.items()} == STANDING
    lock_in_for_friends(running["Shared phone"])
    for person in running["Anonymous"].people:
        person.name = person.seat.name

    for _ in range(100):
        playing = [party for party in running.values() if party.game.in_play]
        if not playing:
            break
        for party in playing:
            play_a_phase(party)
        second_site.clock.wait(hours=4)

    assert [label for label, party in running.items() if party.game.status != "ended"] == []
    for party in [*running.values(), second_site["Ended"], second_site["Gods ended"]]:
        record = party.host.get("replay/record.json").json()
        assert verify(record) is None
        assert record["commitment"] == party.game.commitment
