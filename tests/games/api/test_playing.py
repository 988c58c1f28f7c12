"""Whole games, and each thing that a player does, over the API alone."""

import random

import pytest

from engine.variants import VARIANTS
from games.models import Game, RoomCode, User
from tests.callers import Caller
from tests.playing import Party


def ok(response):
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


def answers(form, rng):
    choice = {}
    for question in form["questions"]:
        taken = choice.values() if question["is_exclusive"] else ()
        if options := [seat for seat in question["options"] if seat not in taken]:
            choice[question["key"]] = rng.choice(options)
    return choice


@pytest.mark.parametrize("variant", ["superposition", pytest.param("gods", marks=pytest.mark.slow)])
def test_a_practice_game_is_played_to_its_record(clock, variant):
    party = Party()
    ada = Caller(party, party["Ada"])
    game = ok(ada.post("/practice", variant=variant))
    party.url = f"/games/{game['code']}/"
    assert refusal(ada.get("record")) == (404, "not_found")
    rng = random.Random(1)
    for _ in range(400):
        game = ok(ada.get())
        you = game["you"]
        if game["status"] != "playing":
            break
        if you["duty"] == "choose":
            assert ok(ada.get("form")) == you["form"]
            choice = answers(you["form"], rng)
            ok(ada.post("form", phase=you["form"]["phase"], choice=choice, lock=True))
        elif you["duty"] == "vote":
            living = [seat["number"] for seat in game["seats"] if not seat["is_out"]]
            ok(ada.post("vote", phase=game["phase"]["index"], candidate=rng.choice(living)))
        clock.wait(seconds=40)
    assert game["result"] in VARIANTS[variant].results
    assert ok(ada.get("card"))["card"] == you["card"] is not None
    assert ok(ada.get("news"))["items"][0]["kind"] == "welcome"
    assert ok(ada.get("record")) == party["Ada"].get("replay/record.json").json()
    posts = []
    after = 0
    while after is not None:
        page = ok(ada.get("posts", after=after, limit=7))
        posts += page["items"]
        after = page["next"]
    assert [post["number"] for post in posts] == list(range(1, game["last_post"] + 1))
    assert all(post["text"] and "<" not in post["text"] for post in posts)
    assert any((post["topic"] or "").startswith(variant) and post["data"] for post in posts)
    assert ok(ada.post("play-again"))["code"] != game["code"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_private_game_from_its_creation_to_its_start(clock, variant):
    party = Party()
    ada, bo, nobody = Caller(party, party["Ada"]), Caller(party, party["Bo"]), Caller(party)
    game = ok(ada.post("/games", variant=variant, size=9, title="Ours", opening_post="Later"))
    party.url = f"/games/{game['code']}/"
    key = game["invite_key"]
    assert [caller.get().status_code for caller in (ada, bo, nobody)] == [200, 404, 404]
    assert refusal(bo.post("join", invite_key="wrong")) == (404, "not_found")
    invited = ok(nobody.get(f"/join/{key}"))
    assert (invited["code"], invited["you"], invited["invite_key"]) == (party.code, None, None)
    assert invited["settings"]["opening_post"] is None
    assert ok(bo.post("join", invite_key=key))["you"]["seat"] == 1
    ok(bo.post("leave"))
    assert ok(bo.post("join", invite_key=key, name="Beau"))["seats"][1]["name"] == "Beau"
    ok(bo.post("chat", text="Hello"))
    assert ok(nobody.get("chat", invite_key=key))["items"][0]["text"] == "Hello"
    assert refusal(bo.post("settings", size=8)) == (409, "not_the_host")
    changed = ok(ada.post("settings", size=8, pace={"day": 600, "night": 60, "twilight": 5}))
    assert (changed["size"], changed["title"]) == (8, "Ours")
    assert changed["settings"]["pace"]["day"] == 600
    assert refusal(ada.post("start")) == (409, "seats_empty")
    for caller, step in ((ada, "add-bots"), (ada, "start"), (ada, "confirm"), (bo, "confirm")):
        ok(caller.post(step))
    assert ok(bo.get())["you"]["duty"] == "choose"
    assert party.code in [game["code"] for game in ok(bo.get("/games", show="mine"))["items"]]
    assert party.code not in [game["code"] for game in ok(bo.get("/games"))["items"]]


def test_the_api_and_the_form_make_the_same_game(clock):
    def set_up(game):
        return game.options, game.house_rules, game.twilight_length, game.prod_after

    party = Party(size=14, people=1, mod=True, mafia="", doctor="on")
    asked = {"size": 14, "options": {"doctor": 1}, "pace": "daily", "as_mod": True}
    made = ok(Caller(party, party.mod).post("/games", **asked))
    assert set_up(Game.objects.get(code=made["code"])) == set_up(party.game)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"variant": "chess"}, "Choose a variant"),
        ({"options": {"wolves": 1}}, "is no option"),
        ({"options": {"doctor": 2}}, "from 0 to 1"),
        ({"size": 4, "options": {"mafia": 4}}, "mafia"),
        ({"house_rules": {"hammer": 3}}, "true or false"),
        ({"is_pubic": True}, "is_pubic"),
        ({"starts_at": "2001-01-01T00:00Z"}, "already passed"),
        ({"as_mod": True}, "token for modding"),
    ],
)
def test_a_bad_setting_is_named(clock, asked, words):
    party = Party(people=1)
    assert words in Caller(party, party["Ada"]).post("/games", **asked).json()["problem"]
    assert Game.objects.count() == 1


def test_changing_the_variant_or_the_size_brings_its_own_suggestions(clock):
    party = Party(people=1)
    ada = Caller(party, party["Ada"])
    party.url = f"/games/{ok(ada.post('/games', size=6))['code']}/"
    suggested = VARIANTS["superposition"].suggested_options
    assert ok(ada.post("settings", size=20))["settings"]["options"] == suggested(20)
    gods = ok(ada.post("settings", variant="gods", size=9))
    assert gods["settings"]["options"] == VARIANTS["gods"].suggested_options(9)
    back = ok(ada.post("settings", variant="superposition"))
    assert back["settings"]["options"] == suggested(9)


def test_a_typed_vote_is_previewed_and_counted(clock):
    party = Party().to_day()
    ada = Caller(party, party["Ada"])
    party["Cy"].post("Morning")
    assert ok(ada.post("preview", text="[b]vote: Bo[/b]"))["effect"] == "This votes for Bo."
    post = ok(ada.post("posts", text="[b]vote: Bo[/b]"))["post"]
    assert (post["author"], post["vote"]) == ("Ada", {"candidate": 1})
    assert ok(Caller(party).get(f"posts/{post['number']}")) == post
    assert ok(ada.get("count"))["wagons"][0]["votes"] == [{"voter": 0, "post": post["number"]}]
    assert ok(ada.get("count", post=post["number"] - 1))["wagons"] == []
    assert refusal(ada.post("posts", text="[b]unvote[/b]", phase=0)) == (409, "too_late")
    error = ada.post("posts", text="[b]vote: Cy[/b]").json()
    assert error == ok(ada.post("preview", text="[b]vote: Cy[/b]"))["refusal"]
    assert error["code"] == "unvote_first" and "unvote" in error["fixes"][0]["text"]
    talk = ok(ada.post("posts", text="[b]vote: Cy[/b]", override=[error["override"]]))
    assert (talk["post"]["vote"], party.votes) == (None, {"Ada": "Bo"})
    assert ok(ada.get("posts", seat=0, q="bo"))["items"] == [post]


def test_what_the_pages_keep_back_is_kept_back(clock):
    party = Party(mod=True, people=5, is_anonymous="on").start()
    clock.wait(hours=25)
    ada, nobody = Caller(party, party["Ada"]), Caller(party)
    number = ok(ada.post("posts", text="Something rude"))["post"]["number"]
    party.mod.order("hide", post=number, reason="Manners")
    ok(ada.post("replace-me"))
    ok(ada.post("away", first="2100-01-01", last="2100-01-02", private=True))
    ok(ada.post("notes", seat=1, text="A hunch"))
    seen = "".join(answer.content.decode() for answer in nobody.read_everything().values())
    assert "Manners" in seen and "seat_open" in seen
    for secret in ("rude", '"asked"', "2100", "hunch", '"Ada"', '"is_bot": true'):
        assert secret not in seen
    assert ok(ada.get("notes"))["seats"] == {"1": "A hunch"}
    assert "Ada" in [seat["real_name"] for seat in ok(Caller(party, party.mod).get())["seats"]]


def test_messages_and_notices(clock):
    party = Party(mod=True).to_day()
    ada = Caller(party, party["Ada"])
    ok(ada.post("messages", text="A question"))
    party.mod.order("message", about="Ada", text="An answer")
    first = ok(ada.get("messages", limit=1))
    second = ok(ada.get("messages", after=first["next"]))
    assert [m["text"] for m in first["items"] + second["items"]] == ["A question", "An answer"]
    assert ok(Caller(party, party["Bo"]).get("messages")) == {"items": [], "next": None}
    notices = ok(ada.get("/notices", unread=True))["items"]
    assert ok(ada.get("/me"))["unread_notices"] == len(notices) > 0
    clock.move(seconds=1)
    party.mod.order("message", about="Ada", text="One more")
    assert ok(ada.post("/notices/read", until=notices[-1]["created_at"]))["unread_notices"] == 1


def test_a_token_lists_only_the_games_that_it_opens(clock):
    party = Party(mod=True).to_day()
    ok(Caller(party, party["Ada"]).post("messages", text="A question"))
    ok(Caller(party, party["Ada"]).post("/practice"))
    tied = Caller(party, party["Ada"], game=party.game)
    assert [game["code"] for game in ok(tied.get("/games", show="mine"))["items"]] == [party.code]
    assert {notice["game"] for notice in ok(tied.get("/notices"))["items"]} == {party.code}
    assert refusal(tied.post("/practice")) == (403, "wrong_token")
    assert tied.post("/games", size=6).json()["code"] == "wrong_token"
    assert ok(Caller(party, party.mod).get("/notices"))["items"]
    assert not ok(Caller(party, party.mod, "play").get("/notices"))["items"]


def test_the_graveyard_is_for_those_who_are_out(clock):
    party = Party(size=8, has_graveyard="on").to_day().wagon("Hal")
    clock.wait(hours=3)
    hal, ada = Caller(party, party["Hal"]), Caller(party, party["Ada"])
    assert ok(hal.get())["you"]["graveyard"] == "last_word_left"
    assert refusal(hal.get("graveyard/posts")) == (404, "not_found")
    ok(hal.post("graveyard/enter"))
    ok(hal.post("graveyard/posts", text="Boo"))
    assert [post["text"] for post in ok(hal.get("graveyard/posts"))["items"]] == ["Boo"]
    assert not any(b"Boo" in answer.content for answer in ada.read_everything().values())


def test_a_replaced_or_banned_players_token_loses_the_seat(clock):
    party = Party(mod=True, access="invitation").to_day()
    ada, zed = Caller(party, party["Ada"]), Caller(party, party.stranger("Zed"))
    card = ok(ada.get("card"))
    party.mod.order("message", about="Ada", text="For the seat")
    party.mod.order("open-seat", about="Ada", reason="Gone")
    party.mod.order("invite", about="Ada")
    link = f"/invitation/{party.game.invitations.get().key}"
    assert ok(zed.post(link))["you"]["seat"] == ok(zed.post(link))["you"]["seat"] == 0
    assert ok(zed.get("card")) == card
    you = ok(ada.get())["you"]
    assert (you["seat"], you["card"], you["form"]) == (None, None, None)
    for path in ("card", "news", "form"):
        assert refusal(ada.get(path)) == (409, "not_seated")
    assert "For the seat" in zed.get("messages").text
    assert "For the seat" not in ada.get("messages").text
    assert refusal(ada.post("posts", text="Still me")) == (409, "not_seated")
    User.objects.filter(name="Zed").update(is_active=False)
    assert refusal(zed.get()) == refusal(zed.get("card")) == (401, "no_token")


def test_a_room_code_leads_to_a_seat(clock):
    party = Party(people=2, access="invitation")
    zed = Caller(party, party.stranger("Zed"))
    room = ok(zed.get(f"/rooms/{RoomCode.objects.get(game=party.game).code}"))
    assert room["code"] == party.code
    assert ok(zed.post("join", invite_key=room["invite_key"]))["you"]["seat"] == 2
