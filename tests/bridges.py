"""A chat's bridge, and the people in its channel."""

from django.test import Client

from games.accounts.guests import create_guest
from games.accounts.tokens import issue_token
from games.models import Game, Group
from tests.callers import Caller
from tests.records import NAMES


class Channel:
    """One group, as its bridge sees it. A player's outside id is `id-` and their name."""

    def __init__(self, outside_id="channel-1", token=None, runner=None):
        if token is None:
            runner = runner or create_guest("Olga")
            token = issue_token(runner, "A bot", "bridge")
        self.runner = runner
        self.token = token
        self.code = "none"
        made = self.bridge.post("/groups", name="Friday", outside_id=outside_id)
        self.path = f"/groups/{made.json()['code']}"

    @property
    def group(self):
        return Group.objects.get(code=self.path.rpartition("/")[2])

    @property
    def game(self):
        return Game.objects.get(code=self.code)

    @property
    def bridge(self):
        return self.caller({})

    def __getitem__(self, name):
        return self.caller({"Outside-Id": f"id-{name}"})

    def caller(self, headers):
        caller = Caller(self)
        caller.headers = {"Authorization": f"Bearer {self.token}"} | headers
        caller.client = Client(enforce_csrf_checks=True, headers=caller.headers)
        return caller

    def open(self, people=5, **settings):
        self.names = NAMES[:people]
        first, *others = self.names
        settings = {"size": people} | settings
        lobby = self[first].post(f"{self.path}/next-game", name=first, settings=settings)
        assert lobby.status_code == 200, lobby.json()
        self.code = lobby.json()["code"]
        for name in others:
            assert self[name].post("join", name=name).status_code == 200
        return self

    def start(self):
        assert self[self.names[0]].post("start").status_code == 200
        return self

    def take_turns(self):
        """Everyone does what the phase asks, and votes for the last who is left."""
        index = self.bridge.get().json()["phase"]["index"]
        for name in self.names:
            game = self[name].get().json()
            duty = game["you"]["duty"] if game["phase"]["index"] == index else None
            last = max(seat["number"] for seat in game["seats"] if not seat["is_out"])
            path, fields = {
                None: (None, None),
                "confirm": ("confirm", {}),
                "choose": ("form", {"phase": index, "choice": {}, "fill": True, "lock": True}),
                "vote": ("vote", {"phase": index, "candidate": last}),
            }[duty]
            if duty == "choose" and game["phase"]["kind"] == "setup":  # it locks only when whole
                self[name].post("form", **fields | {"lock": False})
                fields["choice"] = self[name].get("form").json()["choice"]
            if path:
                answer = self[name].post(path, **fields)
                assert answer.status_code == 200, answer.json()
        return self

    def to_day(self):
        self.start()
        while not self.bridge.get().json()["count"]:
            self.take_turns()
        return self
