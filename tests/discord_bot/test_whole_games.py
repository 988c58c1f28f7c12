"""Both games from the first command to the end, with every move made in Discord."""

import httpx
import pytest

from tests.discord_bot.people import buttons, menus, plain, text_of
from tests.discord_bot.steps import NAMES, phase_after

pytestmark = pytest.mark.slow


def gather(room, names, **options):
    host, *others = people = room.people(*names)
    assert "You are the host" in text_of(host.command("mafia new", **options))
    for person in others:
        seated = person.press(room.count("Join"), "Join")
        assert text_of(seated) == f"You have a seat, as {person.name}."
    lobby = room.count("Join", holding=names[-1])
    assert "Robin" in text_of(lobby)  # who runs the bridge
    assert text_of(host.press(lobby, "Start")) == "The game has started."
    for person in people:
        welcome = person.press(room.count("Read my welcome"), "Read my welcome")
        assert "You are ready" in text_of(person.press(welcome, "I'm ready"))
    return people


def first_name(message, menu=0):
    return plain(menus(message)[menu]["options"][0]["label"]).split(": ")[1]


def check_the_end(room):
    end = room.count("Play again")
    assert "is over" in text_of(end)
    assert room.posted() == room.announced()
    assert [each["id"] for each in room.messages if each["components"]] == [end["id"]]
    return end


def test_superposition(site, room):
    people = gather(room, NAMES[:5])
    game = phase_after(room, 0)
    while game["status"] == "playing":
        living = [people[seat["number"]] for seat in game["seats"] if not seat["is_out"]]
        if game["phase"]["kind"] == "night":
            for person in living:
                form = person.command("mafia night")
                for menu in range(len(menus(form))):
                    form = person.pick(form, first_name(form, menu), menu)
                assert "You have locked in" in text_of(person.press(form, "Lock in"))
        else:
            assert "% mafia" in text_of(living[0].command("mafia seat"))
            claim = living[0].command("mafia claim")
            assert text_of(living[0].press(claim, "Post this claim")) == "Your claim is posted."
            target = living[-1].name
            for person in living[: game["count"]["majority"]] if game["phase"]["has_vote"] else []:
                voted = person.pick(person.command("vote"), target)
                assert text_of(voted) == f"You voted for {target}."
            site.skip(seconds=30 if game["phase"]["has_vote"] else 480)
        game = phase_after(room, game["phase"]["index"])
    end = check_the_end(room)
    told = plain("\n".join(room.posted()))
    for expected in ("Day 1 dawns", "Ada claims", "Eve is voted out", "The seed was"):
        assert expected in told
    assert "Your odds:" not in told

    first_game = room.path
    assert "You are the host" in text_of(people[1].press(end, "Play again"))
    room.count("Join", holding="Bo")
    assert room.path != first_game


def test_gods(room):
    people = gather(room, NAMES, game="gods")
    ada = people[0]
    form = ada.press(room.count("Appoint my realm"), "Appoint my realm")
    form = ada.pick(ada.pick(form, "Bo", menu=0), "Bo", menu=1)
    assert "First mafia:** Still missing" in text_of(form)  # one player has one job
    assert "still missing" in text_of(ada.press(form, "Lock in"))
    form = ada.pick(ada.press(form, "More questions"), "Cy", menu=-1)
    assert "Your Cal:** Cy" in text_of(form)
    for person in people:
        form = person.press(person.command("mafia night"), "Draw the rest")
        assert "You have locked in" in text_of(person.press(form, "Lock in"))
    game = phase_after(room, 1)
    assert "Claim" not in buttons(room.count("Vote"))
    assert "Bo:** mafia" in text_of(ada.command("mafia seat"))

    while game["status"] == "playing":
        target = people[game["phase"]["index"] % len(people)]
        if game["phase"]["kind"] == "day":
            for person in people[:5]:
                person.command("vote", player=target.name)
        else:
            for person in people:
                aim = "Nobody: I pass" if person is target else target.name
                assert "You have locked in" in text_of(
                    person.pick(person.command("mafia night"), aim)
                )
        game = phase_after(room, game["phase"]["index"])
    check_the_end(room)
    assert "Ada honours Cy" in plain("\n".join(room.posted()))


def test_a_link_opens_its_players_seat(site, room):
    _, bo, *_ = gather(room, NAMES[:4])
    shown = bo.command("mafia link")
    old = shown["content"]
    assert bo.command("mafia link")["content"] == old
    new = bo.press(shown, "Replace the link")["content"]
    assert new != old
    url = httpx.URL(new.split("<")[1].removesuffix(">"))
    page = httpx.get(site.url + url.fragment, trust_env=False, follow_redirects=True)
    assert page.status_code == 200 and "Bo" in page.text
    assert not any(url.fragment in each["content"] for each in room.messages)
