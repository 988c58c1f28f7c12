"""Nothing slow happens under a lock, and a refusal costs little."""

from functools import partial
from itertools import count

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.test import Client
from psycopg.pq import TransactionStatus

from games import limits, tasks
from games.accounts import leaving
from games.api.schemas import games as schemas
from games.jobs import sweeps
from games.locks import transactions
from games.locks.readers import unlocked
from games.markup import tree
from games.markup.pasted_choices import reader
from games.models import Game, Post, Seat, Usage, User
from games.views import create_forms
from tests.callers import Caller
from tests.games.actions.test_costs import statements
from tests.games.actions.test_races import at_once
from tests.games.views.test_once import ACCOUNT, NEW_GAME, tokens, twin
from tests.openings import first_day
from tests.playing import Party
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")
LONG = "I **really** doubt it, @Cy. " * 40


def holds_a_lock():
    if connection.vendor == "sqlite":
        return connection.connection.in_transaction
    if connection.connection.info.transaction_status == TransactionStatus.IDLE:
        return False
    return connection.connection.execute("SELECT txid_current_if_assigned()").fetchone() != (None,)


@pytest.fixture
def watch(monkeypatch):
    """Returns a list that says, for each call of a function, whether a lock was held."""

    def start(owner, name, only=lambda *_: True):
        calls = []
        function = getattr(owner, name)

        def watched(*values, **named):
            if only(*values):
                calls.append(holds_a_lock())
            return function(*values, **named)

        monkeypatch.setattr(owner, name, watched)
        return calls

    return start


@pytest.fixture
def parses(watch):
    return watch(tree._Parser, "run", only=lambda parser: "really" in parser.text)


def test_a_long_post_is_read_with_no_lock_and_counts_once(parses):
    party = first_day()
    parses.clear()
    party["Ada"].post(f"{LONG}\n[b]vote: Bo[/b]", once="k")
    assert set(parses) == {False}
    assert party.votes == {"Ada": "Bo"}
    assert Post.objects.filter(text__startswith=LONG).count() == 1
    assert Usage.objects.get(key=f"{limits.POSTS.what}:{party['Ada'].user.pk}").count == 1


def test_so_is_a_new_guests_opening_post(parses):
    visitor = Client()
    sent = NEW_GAME | {"opening_post": LONG} | tokens(visitor, "/new/")
    parses.clear()
    assert visitor.post("/new/", sent).status_code == 302
    assert set(parses) == {False}
    assert (User.objects.count(), Game.objects.count()) == (1, 1)


def test_a_write_that_never_asks_the_same_twice_still_ends():
    tries = count()
    assert transactions.write(lambda: unlocked(str.ljust)(LONG, next(tries))) == LONG


def test_so_are_pasted_choices(watch):
    party = RosterGame("mod_run")
    reads = watch(reader, "Sentences")
    party.mod.do("run/enter", phase=party.phase.index, text="Ada: kill Bo\n" * 50, once="k")
    assert reads == [False]


def test_so_is_a_roster_whose_previews_have_a_limit(watch):
    visitor = Client()
    sent = {"mode": "mod_run", "roster": "Ada, Bo"} | tokens(visitor, "/new/")
    reads = watch(create_forms, "read_roster")
    assert visitor.post("/new/roster", sent).status_code == 200
    Usage.objects.update(count=limits.PREVIEWS.most)
    assert visitor.post("/new/roster", sent).status_code == 429
    assert visitor.post("/new/estimate", sent).status_code == 429
    assert reads == [False]


def test_passwords_are_hashed_with_no_lock(watch):
    hashes = watch(MD5PasswordHasher, "encode")
    ada = Client()
    ada.post("/sign-up/", ACCOUNT | tokens(ada, "/sign-up/"))
    change = dict.fromkeys(("new_password1", "new_password2"), "another long phrase")
    change |= {"old_password": ACCOUNT["password1"], "once": "k"}
    assert ada.post("/account/password/", change).status_code == 302
    for is_active, password, status in (
        (True, "wrong", 200),
        (True, "another long phrase", 302),
        (False, "another long phrase", 200),
    ):
        User.objects.update(is_active=is_active)
        visitor = Client()
        sent = {"username": "ada", "password": password} | tokens(visitor, "/sign-in/")
        assert visitor.post("/sign-in/", sent).status_code == status
    assert set(hashes) == {False}


def test_a_large_answer_is_built_with_no_lock_and_twins_all_get_it(watch):
    party = Party(people=1)
    headers = Caller(party, party.host).headers | {"Idempotency-Key": "k"}
    views = watch(schemas, "tally_of")
    send = [partial(Client().post, "/api/v1/games", {}, "application/json") for _ in range(4)]
    answers = at_once(*(partial(post, headers=headers) for post in send))
    assert {(answer.status_code, answer.content) for answer in answers} == {
        (200, answers[0].content)
    }
    assert Game.objects.count() == 2
    assert views == [False]


def test_a_twin_that_is_refused_because_of_the_first_gets_its_answer():
    party = Party()
    send = [partial(twin(party.host.client).post, party.url + "start") for _ in range(4)]
    answers = at_once(*(partial(post, {"once": "k"}) for post in send))
    assert {answer.status_code for answer in answers} == {302}


@pytest.mark.parametrize(
    ("who", "route", "fields"),
    [
        ("Ada", "vote", {"candidate": 1, "phase": 2}),
        ("Ada", "posts", {"text": "Hello"}),
        ("Ada", "notes", {"seat": 1, "text": "Shifty"}),
        ("mod", "dashboard/graveyard/invite", {}),
    ],
)
def test_a_write_by_the_api_loads_its_game_once(who, route, fields):
    party = Party(mod=True, has_graveyard="on").to_day()
    caller = Caller(party, party.mod if who == "mod" else party[who])
    answers = []
    asked = statements(lambda: answers.append(caller.post(route, **fields)))
    assert answers[0].status_code == 200
    for table in ("game", "seat"):
        assert sum(f'FROM "games_{table}"' in sql for sql in asked) == 1


@pytest.mark.parametrize("keys", [1000, 70_000])
def test_an_error_is_short_however_many_faults_there_are(keys):
    party = Party(people=1)
    answer = Caller(party, party.host).post("/games", **{f"k{n}": 0 for n in range(keys)})
    assert answer.status_code == 422
    assert len(answer.content) < 1000


def test_invalid_requests_count_against_a_limit_and_large_ones_for_more():
    party = Party(people=2)
    ada = Caller(party, party["Ada"])
    large = {"unknown": "x" * 900_000}
    assert [ada.post("/games", **large).status_code for _ in range(8)] == [422] * 6 + [429] * 2
    assert ada.post("/games", size="many")["Retry-After"] == "60"
    assert ada.post("chat", text="Sorry").status_code == 200
    assert Caller(party, party["Bo"]).post("/games", **large).status_code == 422


def test_a_deletion_that_is_interrupted_is_finished_by_a_sweep(monkeypatch):
    ada = Party(people=1).host
    for _ in range(2):
        ada.client.post("/practice")
    user = ada.user
    last_game = Game.objects.latest("pk").pk
    erase_name = leaving.erase_name

    def fail_at_the_last(update, user):
        assert update.game.pk != last_game
        erase_name(update, user)

    with monkeypatch.context() as broken:
        broken.setattr("games.queue.send", lambda *_: False)
        broken.setattr(leaving, "erase_name", fail_at_the_last)
        elsewhere = twin(ada.client)
        ada.client.post("/account/delete", {"sure": "delete", "once": "k"})
        with pytest.raises(AssertionError):
            tasks.finish_departure(user.pk)
    assert [seat.game_id for seat in Seat.objects.filter(name="Ada")] == [last_game]
    assert elsewhere.get("/account/").status_code == 302
    assert Client().get(user.sign_in_path()).status_code == 404
    assert leaving.unban(User.objects.all()) == 0
    sweeps.sweep_departures()
    assert not User.objects.exists()
    assert Seat.objects.filter(name="Deleted player 1").count() == 2


def test_a_ban_goes_a_game_at_a_time_and_is_finished_by_a_sweep(monkeypatch):
    ada = Party(people=1).host
    for _ in range(2):
        ada.client.post("/practice")
    user = ada.user
    last_game = Game.objects.latest("pk").pk
    release_friends = leaving.release_friends

    def fail_at_the_last(update, user_id):
        assert update.game.pk != last_game
        release_friends(update, user_id)

    with monkeypatch.context() as broken:
        broken.setattr("games.queue.send", lambda *_: False)
        broken.setattr(leaving, "release_friends", fail_at_the_last)
        leaving.ban(user)
        with pytest.raises(AssertionError):
            tasks.finish_departure(user.pk)
    assert [seat.game_id for seat in user.seats.all()] == [last_game]
    assert ada.client.get("/account/").status_code == 302
    sweeps.sweep_departures()
    assert not user.seats.exists()
    assert not leaving.departing().exists()
