"""The past is told with the names that it had, and without those of deleted accounts."""

import re

import pytest
from django.utils.html import strip_tags

from games.accounts.leaving import ban
from games.models import Game
from tests.openings import first_day
from tests.playing import Person
from tests.releases import old_site  # noqa: F401


def text_of(html):
    return " ".join(strip_tags(html).split())


def log_of(party):
    return text_of(party.mod.page("dashboard/").split("Audit log")[1])


def replace(party, old, new):
    newcomer = Person(new, party).arrive()
    party.people.append(newcomer)
    newcomer.do("join", name=new, wait="")
    party.mod.order("open-seat", about=old)
    party.mod.order("replace", about=old, waiting=party.game.waiting.get(name=new).pk)
    return newcomer


@pytest.fixture
def party(clock):
    return first_day(size=8, mod=True)


def test_a_newcomer_is_not_named_for_what_the_last_holder_did(party):
    party["Bo"].vote("Ada")
    party["Ada"].do("message", text="A question")
    party.mod.order("override", about="Ada", candidate=1, reason="Missed")
    party.mod.order("prod", about="Ada")
    party.mod.order("warn", about="Ada", reason="Insulted Bo")
    zed = replace(party, "Ada", "Zed")

    log = log_of(party)
    assert "Warn: Ada" in log and "Replace player: Ada" in log and "From Ada to Zed" in log
    assert ": Zed" not in log
    thread = text_of(zed.page("thread/"))
    assert "Counted: Ada" in thread and "changed the vote of Ada" in thread
    notebook = text_of(zed.page("notebook/"))
    assert "Ada: Private message" in notebook and "Ada was prodded" in notebook
    for page in (notebook, zed.page(), zed.client.get("/account/export").content.decode()):
        assert "Insulted" not in page
    assert "Zed (1)" in text_of(zed.page())


def test_a_control_opened_for_one_player_never_lands_on_the_next(party, clock):
    party["Ada"].do("replace-me")
    seen = party.mod.seen()
    clock.wait(hours=24)
    for control in ("modkill", "warn"):
        refusal = party.mod.refused.order(control, seat=0, reason="Rude", seen=seen)
        assert "Quark has replaced Ada" in refusal
    party.mod.order("prod", about="Bo", seen=seen)


def test_the_log_calls_each_thing_by_its_name(party):
    party["Ada"].do("message", text="A question")
    party.mod.order("answer", about="Ada", message=party["Ada"].seat.messages.get().pk)
    party.mod.order("pause")
    for person in party.people[:5]:
        person.do("ask-to-resume")
    ban(party.mod.user)
    assert [entry.action for entry in party.game.audit.all()] == [
        "Close message",
        "Pause",
        "Resumed by a majority of the players",
        "Mod banned from the site",
    ]
    assert party.game.audit.get(act="pause").new == {"state": "paused"}


def test_a_hand_over_to_nobody_is_refused_and_not_logged(clock):
    party = first_day()
    party["Bo"].do("replace-me")
    assert "Nobody is on the waiting list" in party.host.refused.do("host", seat=1)
    assert not party.game.audit.exists()


@pytest.mark.slow
def test_a_deleted_name_leaves_all_that_the_site_wrote(clock):
    party = first_day(size=6, people=3, names=["Vesper", "Bo", "Cy"])
    clock.wait(minutes=1)  # for the bots' forms
    vesper, bo = party.people[:2]
    vesper.do("host", pause="")
    vesper.do("host", resume="")
    vesper.vote("Vesper")
    bo.vote("Vesper")
    quoted = bo.get(f"posts/{party.game.last_post - 1}/quote").json()["text"]
    bo.post(f"{quoted}**unvote, vote: Cy**")
    bo.vote("Vesper")
    party["Cy"].vote("Vesper")
    clock.wait(hours=47)
    assert party.game.posts.filter(seat__is_bot=True, text__contains="Vesper").exists()
    party.idle_to_the_end(clock)
    bo.do("play-again")
    vesper.client.post("/account/", {"name": "Renamed"})
    vesper.client.post("/account/delete", {"sure": "delete"})

    pages = ("", "thread/", "votes/", "replay/", "replay/log/", "replay/record.json")
    for page in (*map(bo.page, pages), bo.client.get("/notices/").content.decode()):
        assert "Vesper" not in page
    assert set(Game.objects.values_list("title", flat=True)) == {"Deleted player 1's game"}
    assert "data-number" not in bo.page("thread/", q="vesper")
    assert "automatic" in bo.page("thread/", q="deleted player")
    assert 'class="counted">unvote, vote: Cy' in bo.page("thread/")


def test_a_stored_game_gets_the_names_of_the_time(old_site):  # noqa: F811
    party = old_site["Every control"]
    log = log_of(party)
    for line in (
        "Warn: Ada",
        "Warn: Zed",
        "From Ada to Zed",
        "From Zed to Yan",
        "Close message: Eli",
        "Show post",
        "Mod banned from the site",
        "Dismiss mod",
        "From no vote to Deleted player 1",
    ):
        assert line in log
    assert not re.search("Warn: Yan|Vesper|Quill", log)
    notebook = text_of(party["Yan"].page("notebook/"))
    for name in ("Ada", "Zed", "Yan"):
        assert re.search(rf"The mod to {name} [^.]{{0,30}} From the mod to {name}", notebook)
    assert "was rude" not in notebook and "Ada was prodded" in notebook
    assert "Hal is voted out" in text_of(party["Yan"].page("thread/"))


def test_a_name_that_was_deleted_before_the_upgrade_goes_too(old_site):  # noqa: F811
    for label in ("Deleted host", "Rematch of the deleted host", "Every control"):
        reader = old_site[label].people[-1]
        assert "Vesper" not in reader.page() + reader.page("thread/")
        assert "data-number" not in reader.page("thread/", q="vesper")
    assert [waiting.name for waiting in old_site["Open seat"].game.waiting.all()] == ["Yan"]
