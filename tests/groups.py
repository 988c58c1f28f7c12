"""A group and its members, through the site's pages."""

from datetime import timedelta

from django.utils import timezone

from games.models import Group
from tests.playing import SCRIPTED, Party, Person, Refused
from tests.records import NAMES


class Club(Party):
    """`url` is that of its latest game, once it has one, so it plays as a `Party` does."""

    def __init__(self, size=4, name="Thursdays"):
        self.size = size
        self.mod = None
        self.host = Person(NAMES[0], self)
        self.people = [self.host]
        self.home = self.host.client.post("/groups/", {"group_name": name, "name": NAMES[0]}).url
        self.people += [self.newcomer(name) for name in NAMES[1:size]]

    @property
    def group(self):
        return Group.objects.get(code=self.home.split("/")[2])

    @property
    def link(self):
        return f"/join-group/{self.group.invite_key}/"

    @property
    def organiser(self):
        return self.group.members.get(is_organiser=True).name

    def newcomer(self, name):
        person = Person(name, self)
        assert person.client.post(self.link, {"name": name}).url == self.home
        return person

    def ask(self, person, route, /, **fields):
        response = person.client.post(self.home + route, fields, headers=SCRIPTED)
        if response.status_code == 400:
            raise Refused(str(response.context["form"].errors))
        if response.status_code in (409, 429):
            raise Refused(response.json()["problem"])
        assert response.status_code in (200, 302), response.status_code
        return response

    def about(self, name, route):
        return self.ask(self.host, route, member=self.group.members.get(name=name).pk)

    def shown_to(self, person, **query):
        return person.client.get(self.home, query).context["page"]

    def plan(self, **from_now):
        when = (timezone.now() + timedelta(**from_now)).replace(second=0)
        self.ask(self.host, "time/", time=f"{when:%Y-%m-%dT%H:%M}", time_zone="UTC")
        return when

    def answer(self, person, coming, seen=None):
        self.ask(
            person, "answer", coming=coming, seen=(seen or self.group.next_game_at).isoformat()
        )

    def set_up(self, **settings):
        usual = self.DEFAULTS | {"size": self.size, "mafia": 1, "access": "invitation"}
        self.ask(self.host, "settings/", **usual | settings)
        return self

    def gather(self):
        for person in self.people:
            self.url = self.ask(person, "play").json()["go"]
        return self
