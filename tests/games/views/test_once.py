"""Requests that are sent twice, or whose answer is lost."""

import copy
import re
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games import limits
from games.jobs import sweeps
from games.models import Game, Post, Upload, User
from games.models.site import Receipt
from tests.games.actions.test_races import at_once
from tests.playing import SCRIPTED, Party

pytestmark = pytest.mark.usefixtures("clock")
ACCOUNT = {"username": "ada", "password1": "a long phrase", "password2": "a long phrase"}
NEW_GAME = Party.DEFAULTS | {"name": "Ada", "size": 6}


def tokens(client, page):
    """The two hidden fields of the page's first form."""
    html = client.get(page).content.decode()
    names = ("csrfmiddlewaretoken", "once")
    return {name: re.search(rf'name="{name}" value="([^"]+)', html)[1] for name in names}


def twin(client):
    """The same browser, as it is while an answer has yet to reach it."""
    other = Client(enforce_csrf_checks=client.handler.enforce_csrf_checks)
    other.cookies = copy.deepcopy(client.cookies)
    return other


def whole(response):
    return response.status_code, response.get("Location"), response.content, str(response.cookies)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


FIRST_WRITES = [
    ("/", "/practice", {}),
    ("/new/", "/new/", NEW_GAME),
    ("/sign-up/", "/sign-up/", ACCOUNT),
]


@pytest.mark.parametrize(("page", "path", "fields"), FIRST_WRITES)
def test_a_visitor_gets_a_lost_answer_again_with_its_cookies(page, path, fields):
    visitor = Client(enforce_csrf_checks=True)
    sent = fields | tokens(visitor, page)
    lost = twin(visitor).post(path, sent)
    assert lost.status_code == 302
    assert whole(visitor.post(path, sent)) == whole(lost)
    assert is_signed_in(visitor)
    # Once more, now with the new session and CSRF cookies.
    assert whole(visitor.post(path, sent)) == whole(lost)
    assert (User.objects.count(), Game.objects.count()) == (1, int(path != "/sign-up/"))


@pytest.mark.parametrize(("page", "path", "fields"), FIRST_WRITES)
def test_taps_that_arrive_together_count_once(page, path, fields):
    visitor = Client(enforce_csrf_checks=True)
    sent = fields | tokens(visitor, page)
    answers = at_once(*(partial(twin(visitor).post, path, sent) for _ in range(4)))
    assert {whole(answer) for answer in answers} == {whole(answers[0])}
    assert answers[0].status_code == 302
    assert (User.objects.count(), Game.objects.count()) == (1, int(path != "/sign-up/"))


def test_a_lost_answer_to_taking_a_seat_leaves_no_orphan():
    party = Party(people=1, access="invitation")
    visitor = party.stranger().arrive()
    sent = {"name": "Bo"} | tokens(visitor.client, party.url)
    twin(visitor.client).post(party.url + "join", sent, headers=SCRIPTED)
    assert visitor.get("catch-up").status_code == 200  # the page lasts until it has tried again
    assert not is_signed_in(visitor.client)
    assert visitor.do("join", **sent) == {"go": party.url}
    assert visitor.seat.name == "Bo"
    assert party.game.seats.count() == 2


def test_replacing_the_link_never_locks_its_guest_out():
    guest = Party(people=1)["Ada"]
    sent = tokens(guest.client, "/account/")
    at_once(*(partial(twin(guest.client).post, "/account/new-link", sent) for _ in range(3)))
    key = guest.user.link_key
    assert is_signed_in(guest.client)  # though no answer has reached it
    guest.client.post("/account/new-link", sent)
    assert guest.user.link_key == key


def test_a_warning_that_is_sent_again_from_a_newer_dashboard_counts_once():
    party = Party(mod=True).to_day()
    warn = partial(party.mod.order, "warn", "Bo", reason="Rude")
    assert warn(once="first") == warn(once="first")
    assert party["Bo"].seat.warnings == 1
    warn(once="second")
    assert not party.game.seats.filter(user=party["Bo"].user).exists()


def test_the_header_does_the_same_and_other_content_is_another_request():
    party = Party().to_day()
    headers = SCRIPTED | {"Idempotency-Key": "k"}
    for text in ("One", "One", "Two", "One"):
        party["Ada"].client.post(party.url + "post", {"text": text}, headers=headers)
    assert [post.text for post in Post.objects.exclude(text="").order_by("number")] == [
        "One",
        "Two",
    ]


def test_a_form_that_is_reached_by_back_can_return_to_an_earlier_choice():
    party = Party().to_day()
    form = tokens(party["Ada"].client, party.url)
    before = party.game.last_post
    for target in ("Bo", "Cy", "Bo", "Bo"):
        party["Ada"].vote(target, **form)
    assert party.votes == {"Ada": "Bo"}
    assert party.game.last_post == before + 3


def test_another_client_never_gets_the_answer():
    visitors = [Client(), Client()]
    for visitor in visitors:
        visitor.get("/")
        visitor.post("/practice", {"once": "same"})
    assert User.objects.count() == 2
    # Programs may all use one CSRF cookie.
    visitors[1].cookies["csrftoken"] = visitors[0].cookies["csrftoken"].value
    assert len({visitor.post("/practice", {"once": "again"}).url for visitor in visitors}) == 2


def test_a_bearer_token_tells_clients_apart_and_no_credential_keeps_nothing():
    def send(**headers):
        return Client().post("/practice", headers={"Idempotency-Key": "k"} | headers).url

    assert send(Authorization="Bearer a") == send(Authorization="Bearer a")
    assert send(Authorization="Bearer a") != send(Authorization="Bearer b")
    assert send() != send()


def test_a_refusal_is_not_kept_but_counts_against_its_limit():
    party = Party(mod=True).to_day()
    party.mod.order("pause")
    vote = {"target": "Bo", "once": "k"}
    assert "paused" in party["Ada"].refused.vote(**vote)
    party.mod.order("resume")
    party["Ada"].vote(**vote)
    assert party.votes == {"Ada": "Bo"}
    for _ in range(limits.POSTS.most):
        party["Bo"].refused.post(" ", once="k")
    assert "The limit is 60" in party["Bo"].refused.post("Hello", once="k")


def test_a_crash_after_the_write_undoes_it_so_that_a_retry_counts_once(monkeypatch):
    visitor = Client(raise_request_exception=False)
    sent = tokens(visitor, "/")
    with monkeypatch.context() as broken:
        broken.setattr("games.views.home.redirect", lambda game: 1 / 0)
        assert visitor.post("/practice", sent).status_code == 500
    assert not Game.objects.exists()
    assert visitor.post("/practice", sent).status_code == 302
    assert Game.objects.count() == 1


@pytest.mark.parametrize("swept", [False, True])
def test_a_late_retry_gets_no_answer_and_still_does_not_count(clock, swept):
    visitor = Client()
    sent = tokens(visitor, "/")
    twin(visitor).post("/practice", sent)
    clock.move(minutes=10)
    if swept:
        sweeps.forget_answers()
        assert not Receipt.objects.exclude(answer="").exists()
    late = visitor.post("/practice", sent)
    assert "already gone through" in late.content.decode()
    assert visitor.post("/practice", sent, headers=SCRIPTED).json()["already"]
    assert not is_signed_in(visitor)
    assert Game.objects.count() == 1
    clock.move(days=30)
    sweeps.forget_answers()
    assert not Receipt.objects.exists()


def test_the_page_for_a_late_retry_knows_who_is_signed_in(clock):
    visitor = Client(enforce_csrf_checks=True)
    sent = tokens(visitor, "/")
    visitor.post("/practice", sent)
    clock.move(hours=1)
    late = visitor.post("/practice", sent)
    assert late.status_code == 409
    assert 'href="/account/"' in late.content.decode()


def test_nothing_secret_is_stored_in_the_clear():
    visitor = Client()
    sent = NEW_GAME | tokens(visitor, "/new/")
    answer = visitor.post("/new/", sent)
    stored = str(list(Receipt.objects.values()))
    assert Receipt.objects.exclude(answer="").exists()
    for secret in (sent["once"], answer.url, *(c.value for c in visitor.cookies.values())):
        assert secret not in stored


def test_an_upload_is_compared_by_its_file(clock):
    party = Party(size=5).start().play_to_the_end(clock)
    record = party["Ada"].get("replay/record.json").content
    sent = tokens(party["Ada"].client, "/records/")
    for content in (record, record, record + b"\n"):
        file = SimpleUploadedFile("record.json", content)
        assert party["Ada"].client.post("/records/", sent | {"record": file}).status_code == 302
    assert Upload.objects.count() == 2


def test_harmless_requests_leave_no_receipt():
    party = Party().to_day()
    party["Ada"].do("preview", text="Hello", once="k")
    party["Ada"].do("mark-read", post=1, once="k")
    assert party["Ada"].client.post("/new/estimate", {"once": "k"}).status_code == 200
    assert not Receipt.objects.exists()


def test_every_form_is_drawn_with_a_token_of_its_own():
    party = Party(mod=True).to_day()
    pages = [party["Ada"].page(), party["Ada"].page("notebook/"), party.mod.page("dashboard/")]
    pages += [Client().get(path).content.decode() for path in ("/", "/new/", "/sign-in/")]
    for page in pages:
        drawn = re.findall(r'name="once" value="([^"]+)', page)
        writes = page.count('method="post"') - page.count('action="/language"')  # stores nothing
        assert len(set(drawn)) == writes > 0
