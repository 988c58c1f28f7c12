"""Web Push, as far as a push service on loopback and the browser's keys."""

import base64
import json
import threading

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode as decoded

from games.jobs import sweeps
from games.models import Push, PushSubscription
from games.notices.delivery.push import message
from games.notices.jobs.push import PushChannel
from tests.openings import first_day
from tests.playing import Person
from tests.pushes import Browser
from tests.services import Answer, https_service


@pytest.fixture
def service(settings):
    with https_service() as running:
        settings.PUSH_HOSTS = [running.host]
        yield running


@pytest.fixture
def party(clock):
    return first_day(size=6, mod=True)


@pytest.fixture
def phone(party, service):
    browser = Browser(service, "phone")
    assert browser.subscribe(party["Ada"]) == {"is_new": True}
    return browser


@pytest.fixture
def wait(clock):
    def then_sweep(seconds=4):
        clock.move(seconds=seconds)
        sweeps.sweep_pushes()

    return then_sweep


def second_device(party, service):
    person = Person("Ada", party)
    person.client.get(party["Ada"].user.sign_in_path())
    browser = Browser(service, "tablet")
    browser.subscribe(person)
    return browser


def test_a_push_is_in_its_readers_language(party, phone, wait):
    party["Ada"].client.get("/", headers={"Accept-Language": "ja"})
    party["Bo"].post("@Ada, well?")
    wait()
    (push,) = phone.shown
    assert "Bo" in push["text"]
    assert "ました" in push["text"]


def test_a_guests_browser_decrypts_a_notice_once(party, phone, service, wait):
    party["Bo"].post("@Ada, well?")
    assert party["Ada"].user.is_guest
    assert service.received == [], "the post didn't wait for the service"
    wait()
    wait(3600)
    (push,) = phone.shown
    assert (push["title"], push["text"]) == (party.game.title, "Bo mentioned you in post 3.")
    assert push["path"] == f"{party.url}posts/3/"
    (sent,) = service.received
    assert b"mentioned" not in sent.body
    assert sent.headers["Content-Encoding"] == "aes128gcm"
    assert 6 * 86400 < int(sent.headers["TTL"]) < 7 * 86400


def test_a_push_is_signed_with_the_key_that_pages_give_out(party, phone, service, wait):
    party["Bo"].post("@Ada")
    wait()
    header = service.received[0].headers["Authorization"]
    token, key = header.removeprefix("vapid t=").split(",k=")
    assert f'name="push-key" content="{key}"' in party["Ada"].page()
    signed, signature = token.rsplit(".", 1)
    halves = [int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:])]
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
    claims = json.loads(decoded(signed.split(".")[1]))
    assert claims["aud"] == service.address("")
    assert claims["sub"].startswith("https://")
    assert 3600 < claims["exp"] - timezone.now().timestamp() < 86400


def test_a_push_holds_no_words_of_a_message_or_a_reason(party, phone, wait):
    party.mod.order("message", about="Ada", text="Xyzzy")
    party.mod.order("warn", about="Ada", reason="Xyzzy")
    wait()
    assert sorted(phone.texts) == ["The mod has warned you.", "The mod has written to you."]
    assert "Xyzzy" not in str(phone.shown)
    assert len({push["tag"] for push in phone.shown}) == 2


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (403, True)])
def test_a_refusal_is_final_and_a_dead_subscription_goes(party, phone, wait, status, is_kept):
    phone.service.answers = [Answer(status)]
    party["Bo"].post("@Ada")
    wait()
    assert not Push.objects.exists()
    assert PushSubscription.objects.exists() == is_kept


def test_a_busy_service_gets_the_wait_that_it_asks_for(party, phone, service, wait):
    service.answers = [Answer(429, {"Retry-After": 600}), Answer(503, {"Retry-After": "soon"})]
    party["Bo"].post("@Ada")
    tries = []
    for seconds in (4, 590, 20, 50, 20, 9000):
        wait(seconds)
        tries.append(len(service.received))
    assert tries == [1, 1, 2, 2, 3, 3]
    assert len({push["tag"] for push in phone.shown}) == 1, "a repeat replaces the first"


def test_tries_come_to_an_end(party, phone, service, wait):
    service.answers = [Answer(500)] * 20
    party["Bo"].post("@Ada")
    for _ in range(12):
        wait(7200)
    assert len(service.received) == PushChannel.most_failures
    assert not Push.objects.exists()


def test_a_service_that_is_not_reached_is_tried_again(party, phone, wait, monkeypatch):
    party["Bo"].post("@Ada")
    with monkeypatch.context() as patch:
        patch.delenv("REQUESTS_CA_BUNDLE")  # so its certificate isn't trusted
        wait()
    assert phone.texts == []
    wait(31)
    assert len(phone.texts) == 1


def test_a_redirect_is_not_followed(party, phone, service, wait):
    service.answers = [Answer(307, {"Location": service.address("/elsewhere")})]
    party["Bo"].post("@Ada")
    wait()
    assert [sent.path for sent in service.received] == [phone.path]


def test_a_slow_service_holds_up_no_other_push_and_no_second_worker(
    party, phone, service, wait, monkeypatch
):
    tablet = second_device(party, service)
    party["Bo"].post("@Ada")
    both_under_way = threading.Barrier(2, timeout=10)
    send, send_batch = message.send, PushChannel._send

    def together(*values):
        both_under_way.wait()
        return send(*values)

    def while_another_worker_asks(channel, batch):
        monkeypatch.setattr(PushChannel, "_send", send_batch)
        party["Cy"].post("@Ada")
        wait()
        assert service.received == []
        send_batch(channel, batch)

    monkeypatch.setattr(message, "send", together)
    monkeypatch.setattr(PushChannel, "_send", while_another_worker_asks)
    wait()
    wait()
    assert len(phone.texts) == len(tablet.texts) == 2


def test_a_host_taken_off_the_list_gets_nothing_more(party, phone, service, wait, settings):
    party["Bo"].post("@Ada")
    settings.PUSH_HOSTS = []
    wait()
    assert service.received == []
    assert 'name="push-key" content=""' in party["Ada"].page()


def test_bad_subscriptions_are_refused(party, service, settings):
    browser = Browser(service, "phone")
    ada = party["Ada"]
    for changed in (
        {"endpoint": ""},
        {"endpoint": service.address("/\0")},
        {"endpoint": service.address("/" + "a" * 2000)},
        {"p256dh": "é"},
        {"p256dh": base64.b64encode(b"\4" + bytes(64)).decode()},
        {"auth": "c2hvcnQ"},
    ):
        assert browser.subscribe(ada, **changed)["code"] == "invalid"
    assert browser.subscribe(ada, endpoint=f"http://{service.host}/")["code"] == "not_allowed"
    assert browser.subscribe(Person())["code"] == "not_allowed"
    settings.PUSH_HOSTS = ["push.example"]
    assert browser.subscribe(ada)["code"] == "not_allowed"
    assert not PushSubscription.objects.exists()


def test_what_a_page_has_shown_is_not_pushed(party, phone, wait):
    party["Bo"].post("@Ada")
    party["Cy"].post("@Ada")
    *_, from_bo, from_cy = party["Ada"].get("catch-up", seat=0).json()["notices"]
    party["Ada"].client.post("/push/shown", {"pushes": from_bo["pushes"]})
    party["Bo"].client.post("/push/shown", {"pushes": from_cy["pushes"]})
    wait()
    assert phone.texts == ["Cy mentioned you in post 4."]


def test_what_is_read_or_muted_is_not_pushed(party, phone, wait):
    party["Bo"].post("@Ada")
    party["Ada"].client.get("/notices/")
    party["Ada"].client.post("/account/", {"name": "Ada", "notice": ["browser:mention"]})
    party.mod.order("prod", about="Ada")
    wait()
    assert phone.texts == []


def test_subscribing_again_doubles_nothing(party, phone, wait):
    party["Bo"].post("@Ada")
    assert phone.subscribe(party["Ada"]) == {"is_new": False}
    wait()
    assert len(phone.texts) == 1


@pytest.mark.parametrize("way_out", ["/sign-out/", "/push/unsubscribe"])
def test_leaving_stops_this_device_only(party, phone, service, wait, way_out):
    tablet = second_device(party, service)
    party["Bo"].post("@Ada")
    party["Ada"].client.post(way_out)
    wait()
    assert (len(phone.texts), len(tablet.texts)) == (0, 1)


def test_a_shared_phone_is_its_last_users(party, phone, wait):
    party["Cy"].post("@Ada")
    phone.subscribe(party["Bo"])
    party["Cy"].post("@Bo")
    wait()
    assert phone.texts == ["Cy mentioned you in post 4."]


def test_signing_in_over_a_guest_ends_the_guests_pushes(party, phone):
    party["Ada"].client.post(party["Bo"].user.sign_in_path())
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("change", ["/sign-up/", "/account/new-link"])
def test_devices_that_are_signed_out_from_afar_hear_no_more(party, phone, service, wait, change):
    tablet = second_device(party, service)
    password = "a long walk home"
    account = {"username": "ada", "name": "Ada", "password1": password, "password2": password}
    assert party["Ada"].client.post(change, account).status_code == 302
    party["Bo"].post("@Ada")
    wait()
    assert (len(phone.texts), len(tablet.texts)) == (1, 0)
    assert PushSubscription.objects.count() == 1


def test_export_names_the_service_and_erasure_leaves_nothing(party, phone):
    party["Bo"].post("@Ada")
    exported = party["Ada"].client.get("/account/export")
    assert [each["service"] for each in exported.json()["push_subscriptions"]] == ["127.0.0.1"]
    assert phone.path not in exported.content.decode()
    party["Ada"].client.post("/account/delete", {"sure": "delete"})
    assert not PushSubscription.objects.exists()
    assert not Push.objects.exists()
