"""People who play on a real server with no browser, as a page costs far more than a request."""

import re

import httpx

from ops.players import CSRF

GAME = {"pace": "daily", "access": "public", "mafia": 2, "cops": "on", "fate_after": 3}


class Remote:
    def __init__(self, site, name, path="/"):
        self.name = name
        self.path = path
        self.site = site
        self.session = ""

    @classmethod
    def by_link(cls, site, link):
        """The owner of one of a demo's sign-in links."""
        person = cls(site, "")
        person.path = person._ask("GET", link.removeprefix(site.url)).headers["location"]
        return person

    def _ask(self, method, path, **options):
        cookie = f"csrftoken={CSRF}; qm_session={self.session}"
        headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "Accept": "application/json"}
        with httpx.Client(trust_env=False, verify=False, timeout=60) as http:
            response = http.request(method, self.site.url + path, headers=headers, **options)
        assert response.status_code < 400, response.text
        self.session = response.cookies.get("qm_session") or self.session
        return response

    def create(self, **settings):
        fields = GAME | {"name": self.name} | settings
        self.path = self._ask("POST", "/new/", data=fields).headers["location"]
        return self

    def do(self, action, **fields):
        self._ask("POST", self.path + action, data=fields)
        return self

    def look(self):
        return self._ask("GET", f"{self.path}catch-up").json()

    def play(self, action, **fields):
        """An action that names the phase."""
        phase = re.search(r'name="phase" value="(\d+)"', self.look()["panels"]["composer"])[1]
        return self.do(action, phase=phase, **fields)

    def lock_in(self):
        self.play("choose", fill="")
        radios = re.findall(r"<input[^>]*\bchecked[^>]*>", self.look()["panels"]["task"])
        picks = [re.search(r'name="([^"]+)"\s+value="([^"]*)"', each).groups() for each in radios]
        return self.play("choose", lock="", **dict(picks))

    def order(self, control, **fields):
        """One of a mod's controls."""
        dashboard = self._ask("GET", f"{self.path}dashboard/").text
        seen = re.search(r'name="seen" value="([^"]*)"', dashboard)[1]
        return self.do(f"dashboard/{control}", seen=seen, **fields)

    def open(self, visit, **options):
        """Goes on in a browser, at the same page."""
        return visit(self.site.url + self.path, before=self.sign_in, **options)

    def sign_in(self, page):
        cookie = {"name": "qm_session", "value": self.session, "url": self.site.url}
        page.context.add_cookies([cookie])
