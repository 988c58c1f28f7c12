"""Crashes, a site that is down or busy, and a Discord that says no."""

import signal
import sqlite3
import sys
from contextlib import closing
from hashlib import sha256

import httpx
import pytest

from quantum_mafia.discord_bot import words
from tests.discord_bot.people import text_of
from tests.discord_bot.stand_in import HISTORY, SEND, VIEW
from tests.discord_bot.steps import first_day, lobby, lock_all, start
from tests.relay import LOST, faulty_relay
from tests.servers import free_port, wait_until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("text", ["dawns", "The deadline is"], ids=["the dawn", "the count"])
def test_a_crash_while_posting_doubles_and_loses_nothing(room, bot, discord, when, text):
    people = lobby(room)
    start(room, people)
    room.count("My night")
    form = people[0].command("mafia night")
    discord.hang = (when, text)
    bot.kill()
    lock_all(room, people)
    bot.start()
    discord.until(lambda: discord.has_hung)
    bot.kill()
    discord.skip(3600)  # Discord has forgotten the nonce
    for _ in range(120):
        people[1].say("Is the bot gone?")
    bot.start()
    count = room.count("Vote")
    assert "It is now Day 1" in text_of(people[0].press(form, "Lock in"))
    people[0].pick(people[0].press(count, "Vote"), "Bo")
    people[1].press(people[1].command("mafia claim"), "Post this claim")
    room.wait_for("Bo claims")
    assert room.posted() == room.announced()
    assert [each["id"] for each in room.messages if each["components"]] == [count["id"]]


def test_the_end_is_posted_though_the_next_lobby_opened_meanwhile(site, room, bot):
    ada, *_ = first_day(room)
    room.count("Vote")
    bot.kill()
    path = room.path

    def has_ended():
        site.skip(seconds=600)
        return room.read(path)["status"] != "playing"

    wait_until(has_ended, 120)
    missed = room.announced()
    (group,) = room.read("/groups")["items"]
    ada.call(f"/groups/{group['code']}/next-game", name="Ada")
    bot.start()
    room.count("Join")
    assert room.posted() == missed
    assert "The seed was" in missed[-1]


def test_it_stops_when_its_token_is_revoked(site, bot):
    with closing(sqlite3.connect(site.folder / "data/games.sqlite3", timeout=20)) as database:
        digest = sha256(bot.tokens["QUANTUM_MAFIA_TOKEN"].encode()).hexdigest()
        database.execute("DELETE FROM games_apitoken WHERE digest = ?", [digest])
        database.commit()
    assert bot.process.wait(60) == 1
    assert bot.log.read_text().splitlines()[-1] == f"quantum-mafia: {words.BAD_SITE_TOKEN}"


@pytest.mark.skipif(sys.platform == "win32", reason="it stops the site with a signal")
def test_a_tap_is_acknowledged_while_the_site_is_silent(site, room, discord):
    ada, bo, *_ = first_day(room)
    site.process.send_signal(signal.SIGSTOP)
    try:
        expired = bo.start_command("mafia seat")
        discord.until(lambda: expired.callback)
        discord.skip(16 * 60)
        vote = ada.start_command("vote", player="Bo")
        discord.until(lambda: vote.callback)
        discord.skip(60)
    finally:
        site.process.send_signal(signal.SIGCONT)
    assert text_of(ada.answer_to(vote)) == "You voted for Bo."
    assert discord.until(lambda: discord.refusals).pop()[0] == 50027


def test_a_limit_a_proxys_error_and_a_lost_answer_are_waited_out(site, room, bot):
    (ada,) = lobby(room, ["Ada"])
    shown = room.count("Join")
    limit = httpx.Response(429, headers={"Retry-After": "1"}, json={"problem": "Slow down."})
    long_limit = httpx.Response(429, headers={"Retry-After": "3600"}, json={"problem": "Later."})
    proxys_error = httpx.Response(502, html="<h1>Bad Gateway</h1>")
    with faulty_relay(site.url, "/add-bot", long_limit, LOST, proxys_error, limit) as url:
        bot.kill()
        bot.site_url = url
        bot.start()
        assert text_of(ada.press(shown, "Add a bot")) == "Later."
        assert text_of(ada.press(shown, "Add a bot")) == words.BOT_ADDED
        bot.kill()
    assert len(room.read(room.path)["seats"]) == 2


def test_missing_permissions_are_named_and_nothing_is_missed(room, discord):
    (zed,) = room.people("Zed")
    discord.permissions[room.id] = VIEW | SEND
    assert text_of(zed.command("mafia new")) == words.NO_PERMISSION
    assert room.read("/groups")["items"] == []

    discord.permissions[room.id] = VIEW | SEND | HISTORY
    people = lobby(room)
    start(room, people)
    room.count("My night")
    discord.permissions[room.id] = VIEW | HISTORY
    lock_all(room, people)
    discord.until(lambda: discord.refusals)
    asked = people[0].start_command("mafia seat")
    discord.until(lambda: words.NO_PERMISSION in map(text_of, asked.answers))
    discord.permissions[room.id] = VIEW | SEND | HISTORY
    people[0].command("mafia seat")
    room.count("Vote")
    assert room.posted() == room.announced()
    assert {code for code, _ in discord.refusals} == {50013}
    discord.refusals.clear()


def test_a_filtered_announcement_holds_up_no_other(room, discord):
    discord.filtered = "dawns"
    first_day(room)
    room.count("Vote")
    assert room.posted() == [words.NOT_POSTED if "dawns" in p else p for p in room.announced()]
    assert discord.refusals.pop()[0] == 200000


@pytest.mark.parametrize("fault", ["no site", "a dead token", "a player's token", "Discord's"])
def test_it_says_why_it_cannot_start(site, idle_bot, fault):
    expected = words.BAD_SITE_TOKEN
    if fault == "no site":
        idle_bot.site_url = f"http://127.0.0.1:{free_port()}"
        expected = words.NO_SITE.format(site=idle_bot.site_url)
    elif fault == "Discord's":
        idle_bot.tokens["DISCORD_TOKEN"] = "an.old.token"
        expected = words.BAD_DISCORD_TOKEN
    else:
        token = "qm_revoked" if fault == "a dead token" else site.token_for_playing
        idle_bot.tokens["QUANTUM_MAFIA_TOKEN"] = token
    assert idle_bot.launch().wait(60) == 1
    assert idle_bot.log.read_text().splitlines()[-1] == f"quantum-mafia: {expected}"
