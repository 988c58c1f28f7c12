"""Votes, claims and big tables, and taps that come at the wrong time or from the wrong person."""

import pytest

from quantum_mafia.discord_bot import words
from tests.discord_bot.people import buttons, menus, plain, text_of
from tests.discord_bot.steps import first_day, lobby, lock_all, phase_after, start

pytestmark = pytest.mark.slow


def test_one_message_keeps_the_count(room):
    ada, bo, cy, *_ = first_day(room)
    count = room.count("Vote")
    assert ada.suggestions("e") == ["Eve"]
    assert text_of(ada.command("vote", player=" @EVE ")) == "You voted for Eve."
    assert text_of(bo.command("vote", player=f"<@{ada.id}>")) == "You voted for Ada."
    unclear = cy.command("vote", player="Ev")
    assert text_of(unclear).startswith("Nobody in the game is called Ev.")
    assert text_of(cy.pick(unclear, "Nobody out")) == words.VOTED_FOR_NOBODY
    assert text_of(bo.press(count, "Unvote")) == words.UNVOTED
    assert [wagon["candidate"] for wagon in room.read(room.path)["count"]["wagons"]] == [4, -1]
    (expected,) = room.read(f"{room.path}/texts/count")["texts"]["discord"]
    assert room.count("Vote", holding=plain(expected))["id"] == count["id"]

    room.messages.remove(next(each for each in room.messages if each["id"] == count["id"]))
    bo.command("vote", player="Cy")
    assert room.count("Vote")["id"] != count["id"]
    assert {code for code, _ in room.discord.refusals} == {10008}
    room.discord.refusals.clear()


def test_old_buttons_and_strangers_get_true_sentences(site, room):
    (zed,) = room.people("Zed")
    assert text_of(zed.command("vote")) == words.NO_GAME
    assert zed.suggestions("") == []
    lobby(room, ["Yan"])[0].call(f"{(first := room.path)}/cancel")
    room.count("Play again", holding="was cancelled")
    assert text_of(zed.command("mafia seat")) == words.LAST_GAME_IS_OVER

    people = lobby(room)
    ada, bo, *_ = people
    assert room.path != first
    old_lobby = room.count("Join")
    assert text_of(ada.command("mafia night")) == words.NO_FORM
    assert text_of(ada.command("mafia seat")) == words.NOT_STARTED
    assert "host" in text_of(bo.press(old_lobby, "Start"))
    start(room, people)
    assert text_of(zed.command("mafia new")) == words.STILL_IN_PLAY
    assert text_of(zed.press(old_lobby, "Join")) == words.HAS_STARTED
    assert text_of(zed.press(room.count("My night"), "My night")) == words.NOT_SEATED
    assert text_of(zed.command("mafia join")) == words.WAITING
    assert text_of(ada.command("vote")) == words.NO_VOTE_NOW
    assert text_of(ada.command("mafia pause")) == words.PAUSED
    assert text_of(bo.command("mafia resume")) == words.ASKED_TO_RESUME
    assert text_of(ada.command("mafia resume")) == words.RESUMED
    form = ada.command("mafia night")
    lock_all(room, people)
    late = ada.pick(form, "Bo")
    assert text_of(late) == words.PHASE_IS_OVER.format(phase="Day 1")
    assert "Vote" in buttons(late)


def test_a_lobby_can_be_left_filled_and_cancelled(room):
    ada, bo = lobby(room, ["Ada", "Bo"])
    shown = room.count("Join")
    assert words.LOBBY_WAS_OPEN in text_of(bo.command("mafia new", game="gods"))
    assert text_of(bo.press(shown, "Leave")) == words.LEFT
    assert text_of(ada.press(shown, "Add a bot")) == words.BOT_ADDED
    assert [seat["is_bot"] for seat in room.read(room.path)["seats"]] == [False, True]
    assert "4" in text_of(ada.press(shown, "Start"))
    asked = ada.press(shown, "Cancel the game")
    assert room.read(room.path)["status"] == "lobby"
    assert text_of(ada.press(asked, "Cancel the game")) == words.CANCELLED
    bo.command("mafia new")
    assert text_of(ada.press(shown, "Join")) == words.GAME_IS_OVER


def test_a_player_exports_and_deletes_their_data(room):
    _, bo = lobby(room, ["Ada", "Boris"])
    assert "Boris" in bo.command("mafia my-data")["file"]
    asked = bo.command("mafia forget-me")
    assert len(room.read(room.path)["seats"]) == 2
    assert text_of(bo.press(asked, "Delete my data")) == words.FORGOTTEN
    assert "Boris" not in text_of(room.count("Join", holding="(1)"))


def test_a_false_claim_outlasts_a_restart_and_starts_the_next(room, bot):
    ada, *_ = first_day(room)
    claim = ada.pick(ada.command("mafia claim"), "Cy", menu=1)
    claim = ada.pick(claim, "The result: mafia", menu=2)
    bot.kill()
    bot.start()
    claim = ada.pick(claim, words.NO_ODDS, menu=3)
    assert "Cy is mafia" in text_of(claim)
    ada.press(claim, "Post this claim")
    (posted,) = room.read(f"{room.path}/claims")["items"]
    assert posted["nights"] == [{"cop": {"targets": [2], "result": "mafia"}}]
    assert posted["odds"] is None
    room.wait_for("Ada claims")
    again = ada.command("mafia claim")
    assert "Cy is mafia" in text_of(again)
    assert "Cy" not in text_of(ada.press(again, "Start from the truth"))


def test_every_role_fits_the_form_and_the_claim(room):
    people = lobby(room, ["Ada", "Bo", "Cy", "Di", "Eve", "Fay"], players=6)
    ada = people[0]
    roles = {"doctor": 1, "hunter": 1, "cupid": 1}
    ada.call(f"{room.path}/settings", options=roles, house_rules={"first_night_kills": True})
    start(room, people)
    form = ada.command("mafia night")
    assert len(menus(form)) == 4
    assert len(menus(ada.press(form, "More questions"))) == 2
    lock_all(room, people)
    claim = ada.pick(ada.command("mafia claim"), "Lovers: Nobody")
    claim = ada.pick(ada.pick(claim, "Bo", menu=1), "Di", menu=2)
    assert text_of(ada.press(claim, "Post this claim")) == words.CLAIM_POSTED
    (posted,) = room.read(f"{room.path}/claims")["items"]
    assert posted["nights"][0]["cupid"]["targets"] == [1, 3]


def test_names_ping_nobody_and_stay_text(room):
    names = ["@everyone", "<@123456789012345678>", "**Bo** ||x||", "[a](https://a.example)", "`_~"]
    people = first_day(room, names)
    for seat in room.read(room.path)["seats"][:2]:
        people[seat["number"]].command("vote", player=seat["name"])
    refused = people[2].command("vote", player="@here **<@&1>** https://a.example")
    room.count("Vote")
    for message in [*room.messages, refused]:
        for markup in ("@everyone", "@here", "<@1", "<@&", "||x||", "**Bo**", "https://a.example"):
            assert markup not in message["content"]


def test_a_hundred_players_fit(room):
    people = first_day(room, [f"Player with a long name {n:03}" for n in range(100)], players=100)
    first = people[0]
    last = people[-1].name
    assert len(first.suggestions("")) == 25
    assert text_of(first.pick(first.command("vote"), last)) == f"You voted for {last}."
    claim = first.pick(first.command("mafia claim"), last, menu=1)
    assert f"{last} is town" in text_of(claim)
    count = room.count("Vote")
    asked = first.start_command("mafia count")
    room.discord.until(lambda: asked.answers and "Vote" in buttons(asked.answers[-1]))
    assert "Player with a long name 098" in "".join(map(text_of, asked.answers))
    assert "See all of it" in buttons(count)
    dawn = room.announced()
    assert len(dawn) > 1 and room.posted()[-len(dawn) :] == dawn


def test_thirty_gods_fit(room):
    people = lobby(room, [f"God {n:02}" for n in range(30)], game="gods", players=30)
    start(room, people)
    form = people[0].pick(people[0].command("mafia night"), "God 29", menu=3)
    assert "God 29" in text_of(form)
    (chosen,) = [each for each in menus(form)[3]["options"] if each["default"]]
    assert plain(chosen["label"]).endswith("God 29")


def test_only_a_prod_pings_and_only_once(site, room):
    *others, eve = first_day(room, pace="daily")
    site.skip(seconds=20 * 3600)
    for person, target in zip(others, others, strict=True):
        person.command("vote", player=target.name)
    site.skip(seconds=5 * 3600)
    room.wait_for("the game is waiting for you")
    others[0].command("unvote")
    (expected,) = room.read(f"{room.path}/texts/count")["texts"]["discord"]
    room.count("Vote", holding=plain(expected))
    assert room.discord.pings == [eve.id]
    room.discord.pings.clear()


def test_whoever_is_out_can_guess(site, room):
    people = first_day(room, [f"P{n}" for n in range(12)])
    path = room.path
    out = people[0]
    assert text_of(out.command("mafia guess")) == words.GUESS_WHEN_OUT
    for person in people[:7]:
        person.call(f"{path}/vote", phase=2, candidate=0)
    site.skip(seconds=30)
    phase_after(room, 2)
    assert text_of(out.command("mafia night")) == words.YOU_ARE_OUT
    game = lock_all(room, people[1:], index=3)
    name = next(seat["name"] for seat in game["seats"] if not seat["is_out"])
    menu = out.press(out.command("mafia seat"), "Guess")
    assert text_of(out.pick(menu, name)) == f"You guessed {name}."
