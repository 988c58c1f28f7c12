"""Someone using a running server over plain HTTP."""

import re
from datetime import UTC, datetime

import httpx


class Visitor:
    def __init__(self, url):
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=30)
        self.game = "/"
        self.page()

    def move_to(self, url):
        self.http.base_url = url
        return self

    def page(self, path=""):
        return self.http.get(self.game + path).raise_for_status().text

    def send(self, path, **fields):
        token = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        response = self.http.post(self.game + path, data=fields, headers=token)
        assert response.status_code == 302, response.text
        return response

    def create_game(self, **lengths):
        """Against bots, as far as Night 0."""
        fields = {"name": "Ada", "size": 5, "mafia": 1, "cops": "on", "fate_after": 3}
        fields |= {"pace": "custom", "access": "public", "day": 60, "night": 60, "twilight": 1}
        self.game = self.send("new/", **fields | lengths).headers["Location"]
        for action in ("add-bots", "start", "confirm"):
            self.send(action)
        return self

    def deadline(self):
        """Returns a check for whether the present deadline has passed."""
        moment = datetime.fromisoformat(re.search(r'data-countdown="([^"]+)', self.page())[1])
        return lambda: datetime.now(UTC) > moment
