"""A game's webhook, against a service on loopback."""

import json
import logging
import threading

import pytest
from django.db import connections

from games.delivery import discord, letters, outgoing
from games.delivery.paste import DISCORD, parts_of
from games.delivery.paste.parts import length
from games.desk.reads.steps import steps_of
from games.jobs import channel, sweeps, webhooks
from games.models import Notice, Webhook
from games.reads.letters import public_letter
from quantum_mafia.logs import JsonFormatter
from tests.callers import Caller
from tests.games.reads.test_anonymity import OTHERS, anonymous, by_seat
from tests.openings import first_day, lobby
from tests.playing import Party
from tests.services import Answer, Handler, https_service

SECRET = "s3cret-Token_x"
PATH = f"/api/webhooks/123/{SECRET}"


@pytest.fixture
def service(clock, settings, caplog, monkeypatch):
    monkeypatch.setattr(channel, "_RUN_SECONDS", 600)  # so that a busy machine changes nothing
    caplog.set_level(logging.INFO)
    with https_service() as running:
        settings.DISCORD_HOSTS = [running.host]
        yield running
    assert not any(SECRET in record.getMessage() for record in caplog.get_records("call"))


def connect(party, service, path=PATH):
    party.host.do("webhook", address=service.address(path))
    return party


def heard(service):
    sweeps.sweep_webhooks()
    texts = [json.loads(each.body)["content"] for each in service.received]
    service.received.clear()
    return texts


def pause_and_resume(party):
    party.mod.order("pause", reason="First")
    party.mod.order("resume")


@pytest.fixture
def party(service):
    party = connect(first_day(mod=True), service)
    (greeting,) = heard(service)  # and nothing of the past
    assert "now gets the announcements" in greeting
    return party


@pytest.mark.parametrize(
    ("variant", "site"),
    [("superposition", "https://mafia.example"), ("gods", "http://127.0.0.1:8000")],
)
def test_a_whole_game_is_told_once_and_in_order(service, clock, settings, variant, site):
    settings.SITE_URL = site
    others_can_open_links = "127" not in site
    party = connect(Party(variant=variant), service).to_day()
    assert ("have no links" in party.host.page("discord/")) != others_can_open_links
    party["Ada"].post("My own words")
    party.play_to_the_end(clock)
    webhooks.forget_finished_webhooks()
    _, *told = heard(service)

    loaded = party.loaded
    public = [letter for step in steps_of(loaded) for letter in step.public]
    assert public == [public_letter(loaded, letter.post) for letter in public]
    blocks = [letters.public_blocks(loaded, letter, settings.SITE_URL) for letter in public]
    assert told == [part for each in blocks for part in parts_of(each, DISCORD)]
    assert "The seed was" in told[-1]
    assert not any("My own words" in text or "send to the mod" in text for text in told)
    whole = "\n".join(told)
    assert (site in whole) == ("/games/" in whole) == others_can_open_links

    sweeps.sweep_webhooks()
    assert heard(service) == []
    for page in ("", "discord/", "replay/record.json", "replay/log/"):
        assert SECRET not in party.host.page(page)
    webhooks.forget_finished_webhooks()
    assert not Webhook.objects.exists()


def test_no_request_of_a_game_waits_for_discord(party, service):
    pause_and_resume(party)
    assert service.received == []


def test_nothing_pings_and_a_long_post_goes_on_from_the_part_that_failed(service, clock):
    opening = " ".join(f"@everyone 🎲 word{number}" for number in range(220))
    party = Party(mod=True, opening_post=opening, names=["@here", *OTHERS])
    connect(party, service).to_day()
    service.answers = [Answer(), Answer(), Answer(503)]
    sweeps.sweep_webhooks()
    clock.move(seconds=4)
    sweeps.sweep_webhooks()
    sent = [json.loads(each.body) for each in service.received]
    assert {each.path for each in service.received} == {f"{PATH}?wait=true"}
    assert all(message["allowed_mentions"] == {"parse": []} for message in sent)
    texts = [message["content"] for message in sent]
    assert texts.pop(2) == texts[2]
    assert max(map(length, texts)) <= 2000
    whole = " ".join(texts)
    assert [word for word in whole.split() if "word" in word][:220] == opening.split()[2::3]
    assert "@everyone" not in whole
    assert "@here" not in whole


@pytest.mark.parametrize(
    ("answer", "is_repeated"),
    [
        (Answer(429, {"Retry-After": 1}, b'{"retry_after": 7.5}'), True),
        (Answer(429, {"Retry-After": 8}, b"<html>"), True),
        (Answer(200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 7.5}), False),
    ],
)
def test_it_waits_as_long_as_discord_says(party, service, clock, answer, is_repeated):
    pause_and_resume(party)
    service.answers = [answer]
    (first,) = heard(service)
    clock.move(seconds=7)
    assert heard(service) == []
    clock.move(seconds=1)
    *again, second = heard(service)
    assert again == [first] * is_repeated
    assert "The game goes on" in second


def test_a_limit_on_the_whole_site_stops_every_game(party, service, clock):
    connect(Party(), service, "/api/webhooks/4/other")
    pause_and_resume(party)
    service.answers = [Answer(429, {"Retry-After": 60, "X-RateLimit-Global": "true"})]
    assert len(heard(service)) == 1
    clock.move(seconds=60)
    assert len(heard(service)) == 3


def test_a_worker_that_dies_loses_nothing(party, service, clock, monkeypatch):
    def die(address, text):
        raise SystemExit

    pause_and_resume(party)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(discord, "send", die)
        sweeps.sweep_webhooks()
    clock.move(seconds=channel.LEASE_SECONDS)
    first, second = heard(service)
    assert "First" in first
    assert "The game goes on" in second


def test_while_discord_thinks_the_game_goes_on_and_no_other_task_sends(party, service, monkeypatch):
    arrived = threading.Event()
    released = threading.Event()
    answer = Handler.do_POST

    def slowly(handler):
        arrived.set()
        released.wait(30)
        answer(handler)

    def work():
        sweeps.sweep_webhooks()
        connections.close_all()

    monkeypatch.setattr(Handler, "do_POST", slowly)
    party.mod.order("pause", reason="First")
    worker = threading.Thread(target=work)
    worker.start()
    assert arrived.wait(30)
    party.mod.order("resume")
    sweeps.sweep_webhooks()
    released.set()
    worker.join()
    assert len(heard(service)) == 2


def test_a_request_that_hangs_is_given_up_and_tried_again(party, service, clock, monkeypatch):
    released = threading.Event()
    pause_and_resume(party)
    with monkeypatch.context() as patch:
        patch.setattr(outgoing, "TIMEOUT_SECONDS", 0.2)
        patch.setattr(Handler, "do_POST", lambda handler: released.wait(30))
        assert heard(service) == []
        released.set()
    assert "Announcements waiting: 2" in party.mod.page("discord/")
    clock.move(seconds=4)
    assert len(heard(service)) == 2


def test_one_rejected_message_holds_up_no_other(party, service):
    pause_and_resume(party)
    service.answers = [Answer(400)]
    assert len(heard(service)) == 2
    assert Webhook.objects.exists()


def test_the_host_hears_once_of_a_channel_that_keeps_rejecting(party, service):
    pause_and_resume(party)
    service.answers = [Answer(400)] * 2
    heard(service)
    assert Notice.objects.get(topic="webhook_refusing").user == party.host.user
    assert "refused the last announcement" in party.host.page("discord/")
    pause_and_resume(party)
    heard(service)
    assert "A channel is connected" in party.host.page("discord/")


def told_of(topic):
    assert not Webhook.objects.exists()
    return [notice.user.name for notice in Notice.objects.filter(topic=topic)]


@pytest.mark.parametrize("mod", [True, False])
@pytest.mark.parametrize("status", [400, 401, 404, 307])
def test_a_dead_webhook_is_dropped_and_its_host_is_told(service, status, mod):
    party = connect(lobby(mod=mod), service)
    service.answers = [Answer(status, {"Location": service.address("/elsewhere")})]
    assert len(heard(service)) == 1
    assert told_of("webhook_gone") == [party.host.name]
    assert "refused the webhook" in party.host.client.get("/notices/").content.decode()


def test_a_day_of_failures_drops_it(party, service, clock):
    pause_and_resume(party)
    service.answers = [Answer(502)] * 4
    Webhook.objects.update(failures=webhooks.DiscordChannel.most_failures - 2)
    heard(service)
    assert Webhook.objects.exists()
    clock.move(minutes=15)
    heard(service)
    assert told_of("webhook_silent") == ["Morgan"]


def test_a_host_that_the_operator_has_struck_off_gets_nothing(party, service, settings):
    pause_and_resume(party)
    settings.DISCORD_HOSTS = []
    assert heard(service) == []
    assert told_of("webhook_barred") == ["Morgan"]


def test_a_new_address_gets_what_was_owed_and_a_removed_one_nothing(party, service):
    connect(party, service)  # the same one again
    assert heard(service) == []
    pause_and_resume(party)
    connect(party, service, "/api/webhooks/4/other?thread_id=5")
    sweeps.sweep_webhooks()
    paths = [each.path for each in service.received]
    assert paths == ["/api/webhooks/4/other?thread_id=5&wait=true"] * 3
    heard(service)
    pause_and_resume(party)
    party.mod.do("remove-webhook")
    assert heard(service) == []


def test_a_bad_address_is_refused_and_not_repeated(service, settings):
    party = lobby()
    good = service.address(PATH)
    for bad in ("", good.replace("https", "http"), f"{good}/slack", f"{good}\0", good + "x" * 500):
        assert "isn't a webhook's address" in party.host.refused.do("webhook", address=bad)
    settings.DISCORD_HOSTS = ["127.0.0.1"]  # but not at that port
    page = party.host.client.post(party.url + "webhook", {"address": good})
    assert "sends announcements only to" in page.content.decode()
    assert SECRET not in page.content.decode()
    settings.DISCORD_HOSTS = []
    assert "turned Discord off" in party.host.refused.do("webhook", address=good)
    assert "Webhook URL" not in party.host.page("discord/")
    assert not Webhook.objects.exists()


def test_only_a_host_may_see_or_change_it(party, service):
    ada = party["Ada"]
    assert "Only the host" in ada.refused.do("webhook", address=service.address(PATH))
    assert "Only the host" in ada.refused.do("remove-webhook")
    assert ada.get("discord/").status_code == 404
    assert "/discord/" not in ada.page()
    assert "/discord/" in party.mod.page()
    assert "/discord/" in party.mod.page("dashboard/")


def test_an_anonymous_game_names_nobody(service, clock):
    party = anonymous(OTHERS)
    party.host.do("start")
    by_seat(party)
    last_event = party.game.last_event
    connect(party, service)
    assert party.game.last_event == last_event  # which would show when its host is at the table
    for person in party.people:
        person.do("confirm")
    party.finish_forms().wagon(party.people[0].name, short=1)
    told = " ".join(heard(service))
    assert party.people[0].name in told
    assert not any(name in told for name in OTHERS)


@pytest.mark.parametrize("mod", [True, False])
def test_the_api_sets_and_removes_it(service, mod):
    party = lobby(mod=mod)
    host = Caller(party, party.host)
    address = service.address(PATH)
    assert Caller(party, party["Bo"]).post("webhook", address=address).status_code == 409
    assert host.post("webhook", address=address).json().keys() == {"cursors"}
    assert len(heard(service)) == 1
    assert host.post("webhook/remove").status_code == 200
    assert not Webhook.objects.exists()


def test_a_library_that_logs_the_address_is_censored():
    record = logging.makeLogRecord({"msg": f"Failed to parse headers (url={PATH})"})
    assert SECRET not in JsonFormatter().format(record)
