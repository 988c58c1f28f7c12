"""Games at each kind of moment, and requests that make sense in them."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.utils import timezone

from games.accounts.tokens import issue_token
from games.faces import COLOURS, LOOKS
from games.groups.actions import next_game
from games.models import LobbyLine, Message, RoomCode
from tests import database
from tests.bridges import Channel
from tests.callers import Caller
from tests.playing import Party, Person
from tests.records import NAMES
from tests.rosters import RosterGame


@dataclass
class Scene:
    """One caller, and the whole database as they find it."""

    name: str
    rows: database.Snapshot
    headers: dict[str, str]
    sensible: dict = field(
        repr=False
    )  # by the name of a field or a parameter, or for a key by its path
    is_mod: bool
    in_lobby: bool

    def suits(self, path):
        """Saves asking for what is sure to be refused. In a lobby, the mod is the host too."""
        if "/groups" in path or "/texts/" in path or path.endswith("/seat-link"):
            return self.name.endswith("in a chat")
        if "/run" in path:
            return self.name.startswith("the mod, running")
        if "/dashboard" in path:
            return self.is_mod
        return self.in_lobby or not self.is_mod


def scenes(clock, **further):
    for name, party, callers in _moments(clock):
        calling = {who: Caller(party, *person) for who, person in callers.items()}
        sensible = _sensible(party) | further
        rows = database.Snapshot()
        for who, caller in calling.items():
            yield Scene(
                f"{who}, {name}",
                rows,
                caller.headers,
                sensible,
                who == "the mod",
                party.game.in_lobby,
            )
    yield from _in_a_chat(further)


def _in_a_chat(further):
    database.empty()
    channel = Channel().open().to_day()
    next_at = timezone.now() + timedelta(days=1)
    next_game.set_time(channel.group, next_at)
    sensible = further | {
        "code": channel.code,
        "group": channel.group.code,
        "outside_id": "channel-1",
        "member": channel.group.members.last().pk,
        "next_at": next_at.isoformat(),
        "phase": 2,
        "seen": "",
    }
    own = {"Authorization": f"Bearer {issue_token(channel.runner, 'Own', 'play')}"}
    callers = {"a player": channel["Bo"].headers, "the bridge": channel.bridge.headers}
    rows = database.Snapshot()
    for who, headers in (callers | {"the organiser": own}).items():
        yield Scene(f"{who}, in a chat", rows, headers, sensible, is_mod=False, in_lobby=False)


def _moments(clock):
    party = Party(size=7, people=6, mod=True, has_graveyard="on")
    ada = party.people[0]
    table = {"a player": (ada,), "the mod": (party.mod,)}
    ada.do("lobby-chat", text="Hello")
    party.host.do("room-code")
    yield "in the lobby", party, table | {"a newcomer": (party.stranger("Zed"),)}
    party.people.append(Person("Gus", party).arrive())
    party.people[-1].do("join", name="Gus")
    yield "in a full lobby", party, {"the mod": (party.mod,)}
    party.start()
    yield "at night", party, table
    party.finish_forms()
    ada.post("Good morning")
    party.people[1].do("message", text="A question")
    yield "by day", party, table | {"nobody": ()}
    party.wagon(party.people[2].name)
    yield "in twilight", party, {"the mod": (party.mod,)}
    party.mod.order("death-scene", text="It is done.")
    party.mod.order("open-seat", party.people[1].name, reason="Gone")
    party.mod.order("invite", party.people[1].name)
    party.people[2].do("graveyard/enter")
    party.people[2].do("graveyard/post", text="Boo")
    yield "after a lynch", party, {"the lynched": (party.people[2],), "the mod": (party.mod,)}
    yield "with a seat open", party, {"a newcomer": (party.stranger("Yan"),)}
    party.mod.order("pause", reason="A break")
    yield "in a pause", party, table
    party.mod.order("resume")
    party.mod.order("keep-player", party.people[1].name)
    party.play_to_the_end(clock)
    yield "after the end", party, table

    database.empty()
    party = Party(size=6, people=5, variant="gods").start()
    yield "while gods appoint", party, {"the host": (party.host,)}
    party.finish_forms()
    clock.wait(minutes=1)
    yield "among gods", party, {"the host": (party.host,)}

    for variant in ("superposition", "gods"):
        database.empty()
        party = RosterGame("mod_run", NAMES[:8], variant=variant)
        yield f"running {variant}", party, {"the mod": (party.mod,)}


def _sensible(party):
    today = timezone.now().date()
    game = party.game
    posts = game.posts.filter(seat__isnull=False) or game.posts.all()
    post = max(posts.values_list("number", flat=True), default=1)
    return {
        "code": party.code,
        "/api/v1/join/{key}": game.invite_key,
        "/api/v1/invitation/{key}": game.invitations.values_list("key", flat=True).first() or "a",
        "room": RoomCode.objects.values_list("code", flat=True).first() or "ABCD",
        "phase": party.phase.index if party.phase else 0,
        "seen": party.mod.seen() if party.mod else "",
        "candidate": 1,
        "nights": [{"cop": {"targets": []}}],  # a claim, on Day 1
        "line": LobbyLine.objects.values_list("pk", flat=True).first() or 1,
        "message": Message.objects.values_list("pk", flat=True).first() or 1,
        "language": "es",
        "look": LOOKS[0],
        "colour": COLOURS[0],
        "post": post,
        "number": post,
        "text": "Some words",
        "reason": "A reason",
        "until": timezone.now().isoformat(),
        "first": str(today),
        "last": str(today + timedelta(days=1)),
    }
