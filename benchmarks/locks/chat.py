"""A full group that plays through a bridge, which the person with an account runs."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from engine.variants import variant_named
from games import limits
from games.actions.lobby import seating, start
from games.actions.mod import clock
from games.actions.play.resolve import Resolution
from games.actions.update import updating
from games.desk.actions.seat_links import link_for_bridge
from games.groups.actions import bridges, next_game
from games.groups.actions.lobby import open_lobby
from games.models import ApiToken, Game, Group, User
from games.reads.settings import Settings

# A caller's part, and the id that the bridge names for it.
OUTSIDE_IDS = {"bridge": "", "outsider": "1", "new outsider": "new"}


def in_a_chat(people: dict[str, User]) -> Iterator[tuple[str, Game]]:
    token = people["account"].api_tokens.get(purpose=ApiToken.Purpose.BRIDGE)
    group = bridges.group_for_channel(token, "channel", "A channel")
    ids = map(str, range(limits.MEMBERS_PER_GROUP - 2))
    host, *others = [bridges.enrol(group.bridge, each, f"Chatter {each}").user for each in ids]
    group.removed.add(people["guest"])
    next_game.set_time(group, timezone.now() + timedelta(days=1))
    settings = Settings.usual(variant_named("superposition")).set_up_for(100)
    game = open_lobby(group, host, settings=settings, host=host)
    Group.objects.filter(pk=group.pk).update(code=game.code)  # so one code serves every route
    with updating(game.pk) as update:
        for user in others[:99]:
            seating.join(update, user, user.name)
        start.start(update, host)
        link_for_bridge(update, others[0], group.bridge.pk, token.pk, replace=False)
    yield "chat's welcome", game
    with updating(game.pk) as update:
        for user in (host, *others[:99]):
            start.confirm(update, user)
    with updating(game.pk) as update:
        Resolution(update).end_phase()
    yield "chat's day", game
    with updating(game.pk) as update:
        clock.pause_game(update, host)
    yield "chat's pause", game
    with updating(game.pk) as update:
        clock.abandon(update, host, "Enough")
    yield "chat's ending", game
