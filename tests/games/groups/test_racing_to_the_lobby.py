"""However they ask at once, a table has one group and one lobby."""

from functools import partial

from games.groups.actions.lobby import open_lobby
from games.groups.actions.locking import locked
from games.models import Game, Group
from tests.games.actions.test_races import at_once
from tests.games.groups.test_playing_again import end, finished, names, start


def test_a_whole_table_at_once_makes_one_group(clock):
    party = finished(people=5)
    answers = at_once(*(partial(person.do, "play-again") for person in party.people))
    lobby = Game.objects.get(status="lobby")
    assert {answer["go"] for answer in answers} == {lobby.get_absolute_url()}
    assert (Group.objects.get().members.count(), lobby.seats.count()) == (5, 5)
    assert lobby.host == party.host.user


def test_two_endings_and_the_groups_page_open_one_lobby(clock):
    party = finished()
    party["Ada"].do("play-again")
    second = party.next_game
    start(party["Ada"], second)
    end(second)

    def from_the_groups_page(user):
        with locked(second.group_id) as group:
            open_lobby(group, user)

    at_once(
        partial(party["Ada"].client.post, second.get_absolute_url() + "play-again"),
        partial(party["Bo"].do, "play-again"),
        partial(from_the_groups_page, party["Cy"].user),
    )
    assert sorted(names(Game.objects.get(status="lobby"))) == ["Ada", "Bo", "Cy"]
