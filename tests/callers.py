"""A program that calls the API."""

from functools import cache

from asgiref.sync import async_to_sync
from django.test import AsyncClient, Client

from games.accounts.tokens import issue_token
from games.api.urls import api


@cache
def api_description():
    return api.get_openapi_schema()


def api_reads():
    """Every path that takes GET, so that a new one is tested without anyone remembering it."""
    paths = api_description()["paths"]
    return [path.removeprefix("/api/v1") for path, methods in paths.items() if "get" in methods]


class Caller:
    """With no person, it has no token. A path with no leading slash is within the game."""

    def __init__(self, party, person=None, purpose=None, game=None):
        self.party = party
        self.headers = {}
        if person:
            purpose = purpose or ("mod" if person is party.mod else "play")
            self.token = issue_token(person.user, "A test", purpose, game)
            self.headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def url(self, path):
        if path.startswith("/"):
            return f"/api/v1{path}"
        return f"/api/v1/games/{self.party.code}/{path}".rstrip("/")

    def get(self, path="", /, **query):
        return self.client.get(self.url(path), query)

    def read_everything(self):
        """By path. A path with a parameter of a new name fails here, until it is given a value."""
        game = self.party.game
        values = {"code": game.code, "key": game.invite_key, "number": game.last_post, "room": "0"}
        values["group"] = game.group.code if game.group else "none"
        answers = {path: self._read(path.format(**values)) for path in api_reads()}
        answers["own games"] = self.get("/games", show="mine")
        answers["search"] = self.get("posts", q="cop")
        answers["count then"] = self.get("count", post=game.last_post)
        return answers

    def _read(self, path):
        if path.endswith("/stream"):  # which only ASGI serves. Its items are those of `events`.
            return async_to_sync(AsyncClient().get)(self.url(path), headers=self.headers)
        return self.get(path, limit=200)

    def post(self, path, /, headers=None, **fields):
        return self.client.post(self.url(path), fields, "application/json", headers=headers)

    def order(self, control, /, **fields):
        """Uses a mod's control, on a dashboard that was read just now."""
        seen = self.get("dashboard").json()["seen"]
        return self.post(f"dashboard/{control}", seen=seen, **fields)
