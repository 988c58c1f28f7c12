"""Nothing about a group changes together with a seat of its anonymous game."""

import pytest
from django.test import Client

from games.accounts import leaving
from games.accounts.leaving import ban, delete_account, departing, unban
from games.actions.play.resolve import close_game
from games.actions.update import updating
from games.groups.actions.members import leave
from games.jobs.sweeps import sweep_departures
from games.models import FormerPlayer, Game, Notice, User
from games.models.causes import Cause, stored_reason
from tests.games.groups.test_playing_again import end
from tests.groups import Club

pytestmark = pytest.mark.usefixtures("clock")


def at_its_second_game():
    club = Club(size=5, name="")
    club.ask(club.host, "describe", group_name=club.group.name, is_listed="on")
    end(club.set_up().gather().start().game)
    return club.set_up(is_anonymous="on").gather().start()


def seen_of(club):
    group = club.group
    api = f"/api/v1/groups/{group.code}"
    page = club.shown_to(club["Cy"])
    earlier = group.games.earliest("pk")
    return (
        [Client().get(api + path).json() for path in ("", "/members", "/standings")],
        [(row.member.name, row.member.is_organiser, row.face) for row in page.rows],
        (earlier.title, earlier.host_id, [seat.name for seat in earlier.seats.all()]),
        club.game.host_id,
        Notice.objects.filter(topic__in=["now_organiser", "now_host"]).count(),
    )


@pytest.mark.parametrize("depart", [ban, delete_account])
def test_whoever_leaves_the_site_stays_in_the_group_until_the_game_is_over(depart):
    club = at_its_second_game()
    before = seen_of(club)
    assert "Ada" in str(before[0][1])
    depart(club.host.user)
    assert len(club.loaded.open_seats) == 1
    last_event = club.game.last_event
    sweep_departures()
    assert (seen_of(club), club.game.last_event) == (before, last_event)

    end(club.game)
    sweep_departures()
    assert (club.organiser, club.group.members.count()) == ("Bo", 4)
    assert FormerPlayer.objects.get().real_name == ("Ada" if depart is ban else "Deleted player 1")
    assert not departing().exists()


def test_a_ban_that_is_lifted_meanwhile_leaves_them_a_member():
    club = at_its_second_game()
    ban(club.host.user)
    unban(User.objects.all())
    end(club.game)
    sweep_departures()
    assert club.organiser == "Ada"


def test_whoever_is_left_when_their_ban_is_lifted_is_the_organiser():
    club = at_its_second_game()
    ban(club["Bo"].user)
    for member in club.group.members.exclude(name="Bo"):
        leave(club.group, member.user)
    unban(User.objects.all())
    assert club.organiser == "Bo"


def test_a_deletion_finishes_when_the_game_is_abandoned():
    club = at_its_second_game()
    delete_account(club["Bo"].user)
    with updating(club.game.pk) as update:
        close_game(update, Game.Status.ABANDONED, stored_reason(Cause.DEVICE_GONE))
    sweep_departures()
    assert not User.objects.filter(name="Bo").exists()


def test_a_deletion_that_waits_takes_no_games_lock(monkeypatch):
    club = at_its_second_game()
    delete_account(club["Bo"].user)
    locked = []
    monkeypatch.setattr(leaving, "updating", lambda pk: locked.append(pk) or updating(pk))
    sweep_departures()
    assert departing().exists() and not locked


def test_a_deletion_that_an_older_version_began_keeps_the_secret_too():
    club = at_its_second_game()
    before = seen_of(club)
    User.objects.filter(name="Ada").update(is_active=False, erased_up_to=0)
    sweep_departures()
    assert len(club.loaded.open_seats) == 1
    assert seen_of(club) == before


@pytest.mark.parametrize("how", ["leaves", "is removed", "is renamed"])
def test_no_seat_changes_when_a_member(how):
    club = at_its_second_game()

    def table():
        return Client().get(f"/api/v1/games/{club.game.code}").json()["seats"], club.topics()

    Game.objects.update(is_public=True)
    before = table()
    if how == "leaves":
        club.ask(club["Bo"], "leave")
    elif how == "is removed":
        club.about("Bo", "remove")
    else:
        club["Bo"].client.post("/account/", {"name": "Robert"})
        assert club["Bo"].user.name == "Robert"
    assert table() == before
