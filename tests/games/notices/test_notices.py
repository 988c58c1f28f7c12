"""Each person's stored list of notices."""

import re

import pytest

from games.models import Mail, User
from tests.openings import first_day
from tests.playing import Party, unindented


@pytest.fixture
def party(clock):
    return first_day(size=8, mod=True)


def listed(person):
    """Each notice's sentence, with where it leads."""
    page = unindented(person.client.get("/notices/").text)
    found = re.findall(r'<li>\s*<a href="([^"]+)">([^<]+)</a>', page)
    return {text: path.removeprefix(person.party.url) for path, text in found}


def unread(person, path):
    found = re.search(r'class="unread">(\d+)', person.client.get(path).content.decode())
    return int(found[1]) if found else 0


def test_a_mod_hears_of_all_that_needs_them(party):
    User.objects.filter(name="Morgan").update(email="morgan@example.com")
    party["Ada"].do("message", text="A secret question")
    party["Bo"].post("**@Mod** is this allowed?")
    party["Cy"].do("message", text="Rude", post=3)
    party.wagon("Hal")
    expected = [
        "Ada has written to the mod.",
        "Bo called the mod in post 3.",
        "Cy reported post 3.",
        "The hammer has fallen. The death scene is due.",
    ]
    assert listed(party.mod) == dict.fromkeys(expected, "dashboard/")
    assert [mail.subject for mail in Mail.objects.order_by("pk")] == expected
    toasts = party.mod.get("dashboard/catch-up", mods=0).json()["notices"]
    assert [toast["text"] for toast in toasts] == expected[-3:]


def test_the_mark_is_on_every_page_until_the_list_is_seen(party):
    ada = party["Ada"]
    party["Bo"].post("@Ada, well?")
    assert [unread(ada, path) for path in ("/", "/rules/", "/notices/unread")] == [2, 2, 2]
    assert unread(ada, party.url) == 1, "the table itself shows that the day has begun"
    assert listed(ada)["Bo mentioned you in post 3."] == "posts/3/"
    assert unread(ada, "/") == 0
    assert "Bo mentioned you in post 3." not in listed(party["Cy"])


def test_the_lynched_player_is_told_at_the_hammer_and_if_it_is_undone(party):
    party.wagon("Hal")
    assert "You have been voted out. The death scene is still to come." in listed(party["Hal"])
    party.mod.order("override", about="Ada", reason="In a quote")
    assert "You are no longer voted out." in listed(party["Hal"])
    assert "The mod changed your vote." in listed(party["Ada"])


def test_whoever_loses_a_seat_is_told_why(party, clock):
    party.mod.order("warn", about="Ada", reason="Rude")
    party.mod.order("warn", about="Ada", reason="Ruder still")
    assert "You have had a second warning, and have lost your seat." in listed(party["Ada"])
    assert "Ruder still" in unindented(party["Ada"].client.get("/notices/").text)
    party["Bo"].do("replace-me")
    clock.wait(hours=24)
    assert "Your seat has gone to a replacement." in listed(party["Bo"])
    assert "You no longer hold a seat" in party["Bo"].page()


def test_a_lobby_tells_those_who_are_not_looking(clock):
    party = Party(people=4)
    party.host.do("remove", seat=3, name="Dee")
    party.host.do("leave")
    party["Bo"].do("cancel")
    assert list(listed(party["Dee"])) == ["The host removed you from the lobby."]
    assert list(listed(party["Bo"])) == ["You are now the host."]
    assert list(listed(party["Cy"])) == ["The game was cancelled."]


def test_everyone_is_told_when_the_last_mod_goes_and_their_words_stay_in_view(party):
    party.mod.order("message", about="Bo", text="Farewell")
    party.mod.order("step-down")
    assert party.topics()[-1] == "no_mod"
    assert "The game no longer has a mod. It goes on by its timers." in listed(party["Bo"])
    assert listed(party["Bo"])["The mod has written to you."] == "#messages"
    before_the_message = party["Bo"].page().split("Farewell")[0]
    assert before_the_message.count("<details") == before_the_message.count("</details>")
