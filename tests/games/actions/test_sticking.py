"""Games that could stick, and rules that could slip."""

import re
from functools import partial

import pytest
from django.test import Client

from games import queue, tasks
from games.accounts.leaving import ban, delete_account
from games.models import Seat
from tests.games.actions.test_races import at_once
from tests.openings import first_day
from tests.playing import Party, Person, refusal_of


def test_a_kept_player_who_never_confirms_is_replaced_in_the_end(clock):
    party = Party(people=2, mod=True)
    party.host.do("add-bots")
    party.host.do("start")
    party["Ada"].do("confirm")
    clock.wait(hours=47)
    party.mod.order("keep-player", about="Bo")
    clock.wait(hours=23)
    assert not party.loaded.open_seats
    clock.wait(hours=25)
    assert party.phase.title == "Night 0"


def test_at_the_live_pace_a_kept_player_is_prodded_again(clock):
    party = Party(size=12, mafia=3, pace="live", mod=True, fate_after=0).start()
    while not party["Ada"].seat.opened:
        clock.wait(minutes=1)
    for seat in party.loaded.open_seats:
        party.mod.order("keep-player", about=seat.name)
    clock.wait(minutes=20)
    assert party["Ada"].seat.prods == 2


def test_locking_in_keeps_a_seat_that_silence_opened(clock):
    party = Party(mod=True).start()
    silent = Seat.objects.filter(name__in=["Ada", "Bo"])
    silent.update(opened="silent", open_until=party.phase.deadline)
    party["Ada"].choose(investigate="Cy")
    party["Bo"].choose(investigate="Cy", lock=False)
    clock.wait(hours=24)
    assert party.loaded.names[:2] == ["Ada", "Quark"]


@pytest.mark.parametrize(
    "number", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))]
)
def test_a_modkill_in_twilight_holds_whatever_the_death_scene_does(clock, seed, number):
    seed(number)
    party = Party(size=5, mafia=1, mod=True).to_day().wagon("Eli")
    party.mod.order("modkill", about="Eli", reason="Outside talk")
    party.mod.order("death-scene", text="Alas")
    assert "late_modkill" in party.topics()
    party.play_to_the_end(clock)
    assert party["Eli"].seat.won is False
    assert "modkilled" in party["Eli"].seat.fate
    assert not party.game.ending["rows"][4]["won"]


def test_a_living_player_modkilled_in_the_last_twilight_loses(clock, seed):
    for number in range(1, 30):
        seed(number)
        party = Party(size=4, mafia=1, mod=True).to_day().wagon("Dee")
        party.mod.order("modkill", about="Ada", reason="Outside talk")
        party.mod.order("death-scene", text="Alas")
        if party.topics()[-2:] == ["late_modkill", "closing"]:
            assert [person.seat.won for person in party.people] == [False, True, True, False]
            return
    raise AssertionError("no seed let the death scene end the game")


def test_a_modkill_that_is_still_queued_comes_before_the_hammer(clock, monkeypatch):
    party = Party(size=8, variant="gods", mod=True).to_day().wagon("Bo", short=1)
    monkeypatch.setattr(queue, "send", lambda *_: True)
    party.mod.order("modkill", about="Ada", reason="Outside talk")
    party["Hal"].vote("Bo")
    tasks.run_timers(party.game.pk)
    assert party.topics()[2:5] == ["gods/modkill", "voting_ended", "gods/dusk"]


def test_the_lynched_player_is_silent_while_the_day_resolves(clock, monkeypatch):
    party = Party(size=8, mod=True).to_day().wagon("Hal")
    monkeypatch.setattr(queue, "send", lambda *_: True)
    party.mod.order("death-scene", text="Alas")
    assert party.phase.stage == "resolving"
    assert "You have been voted out" in party["Hal"].refused.post("It was Bo")


@pytest.mark.parametrize("depart", [delete_account, ban])
def test_leaving_the_site_while_being_seated_leaves_no_dead_seat(clock, depart):
    playing = first_day(size=8, mod=True)
    lobby = Party(size=8, people=1)
    for name in ("Bo", "Cy", "Dee", "Eli"):
        comer = playing.stranger(f"New {name}")
        comer.do("join", name=f"New {name}", wait="")
        user = comer.user
        playing.mod.order("open-seat", about=name)
        waiting = playing.game.waiting.get().pk
        at_once(
            partial(refusal_of, playing.mod.order, "replace", about=name, waiting=waiting),
            partial(comer.client.post, lobby.url + "join", {"name": name}),
            partial(depart, user),
        )
        assert not Seat.objects.filter(user=user.pk).exists()
        assert not playing.game.waiting.exists()
    for seat in (*playing.loaded.living, *lobby.loaded.living):
        assert seat.opened or not seat.is_vacant


def test_a_full_lobby_can_start_without_its_host(clock):
    party = Party(size=5)
    assert "In 24 hours, any player can" in party["Bo"].refused.do("start")
    clock.wait(hours=24)
    assert party.stranger("Zed").refused.do("start") == "Only the host can do that."
    party["Bo"].do("start")
    assert party.phase.is_welcome


def test_a_host_is_asked_before_leaving_cancels_the_game(clock):
    assert "leaving cancels this game" in Party(people=1).host.page()


def test_a_used_seat_link_still_leads_its_user_to_the_game(clock):
    party = first_day(mod=True, access="invitation")
    party.mod.order("open-seat", about="Ada")
    party.mod.order("invite", about="Ada")
    link = re.search(r"/invitation/[\w-]+/", party.mod.page("dashboard/"))[0]
    zed = Person("Zed", party)
    assert f"/sign-in/?next={link}" in zed.client.get(link).content.decode()
    zed.client.post(link, {"name": "Zed"})
    assert zed.client.get(link).url == party.url
    assert Client().get(link).status_code == 404


def test_the_count_comes_after_every_25th_post_of_the_day(clock):
    party = first_day(size=8)
    party["Ada"].post("Yesterday's")
    party.wagon("Hal")
    clock.wait(minutes=30)
    party.finish_forms()
    counts = []
    for number in range(1, 51):
        party.living[number % 4].post("Hm")
        counts += [number] * (party.game.posts.last().topic == "count")
    assert counts == [25, 50]


def test_a_draw_is_no_loss(clock):
    party = first_day(size=8, variant="gods")
    party.idle_to_the_end(clock)
    assert party.game.ending["result"] == "draw"
    assert "You lost" not in party["Ada"].page()
