"""Chains of rematches from before there were groups."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Game
from tests.releases import old_site, second_site  # noqa: F401


def test_an_open_rematch_is_its_groups_next_game(second_site):  # noqa: F811
    party = second_site["Ended"]
    lobby = party.next_game
    assert party.game.group.members.get(is_organiser=True).user == party.game.host
    assert (party.game.predates_group, lobby.predates_group) == (True, False)
    assert party["Cy"].do("play-again")["go"] == lobby.get_absolute_url()
    assert [seat.name for seat in lobby.seats.all()] == ["Bo", "Cy"]


def test_a_chain_whose_host_was_deleted_goes_on(old_site):  # noqa: F811
    party = old_site["Deleted host"]
    lobby = old_site["Rematch of the deleted host"]
    assert party.game.group.name == "Ada's group"
    assert party["Ada"].do("play-again")["go"] == lobby.url


@pytest.mark.slow
def test_a_chain_gives_away_no_game_in_play_and_no_replaced_link(clock):
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes()
    try:
        old = executor.migrate([("games", "0051_bridges")]).apps
        chains = {
            "playing": store_chain(old, "playing", [("ended", "AB"), ("playing", "AC")]),
            "replaced": store_chain(old, "replaced", [("ended", "AB"), ("lobby", "A")], key="old"),
            "long": store_chain(old, "long", [("ended", "AB"), ("ended", "CA"), ("cancelled", "")]),
        }
    finally:
        MigrationExecutor(connection).migrate(newest)

    members = {}
    for label, chain in chains.items():
        games = Game.objects.filter(pk__in=chain).order_by("pk")
        (group,) = {game.group for game in games}
        members[label] = [member.name for member in group.members.all()]
        assert all(game.predates_group for game in games)
        assert games[0].leads_to_next == (label != "replaced")
    assert members == {"playing": ["A", "B"], "replaced": ["A", "B"], "long": ["C", "A"]}


def store_chain(apps, label, tables, key=None):
    """Each table is a status and its players' initials, with the host first."""
    users = {
        name: apps.get_model("games", "User").objects.create(username=label + name, name=name)
        for name in "ABC"
    }
    lengths = dict.fromkeys(("day_length", "night_length", "twilight_length"), timedelta(hours=1))
    chain = []
    for status, people in tables:
        game = apps.get_model("games", "Game").objects.create(
            status=status, size=5, host=users.get(people[:1]), **lengths
        )
        for number, name in enumerate(people):
            game.seats.create(number=number, user=users[name], name=name, name_key=name)
        if chain:
            chain[-1].rematch, chain[-1].rematch_key = game, key or game.invite_key
            chain[-1].save()
        chain.append(game)
    return [game.pk for game in chain]
