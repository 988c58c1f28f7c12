"""Playing games through the site's pages, as its users do."""

import re
from datetime import timedelta
from itertools import count

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.actions.mod.staleness import dashboard_version
from games.jobs import sweeps
from games.markup.name_marks import without_marks
from games.models import Game, Seat, Submission, User
from games.reads.loaded import LoadedGame
from tests.copies import copied
from tests.records import NAMES

SCRIPTED = {"Accept": "application/json"}
_tokens = count()

_BLOCK_TAG = r"</?(?:button|caption|div|h[1-4]|li|ol|option|p|summary|t[dhr]|ul)\b[^>]*>"


def unindented(html):
    """A page without the line breaks of its templates or its names' marks: neither is shown."""
    html = re.sub(r"\n\s*>", ">", without_marks(html))
    html = re.sub(r"\s*\n\s*", " ", html)
    return re.sub(rf" ?({_BLOCK_TAG}) ?", r"\1", html)


class Clock:
    """Time stands still, until a test moves it and lets the sweep run."""

    def __init__(self, start=None):
        self._start = start or timezone.now()

    def __enter__(self):
        self._travel = time_machine.travel(self._start.replace(microsecond=0), tick=False)
        self._traveller = self._travel.start()
        return self

    def __exit__(self, *_):
        self._travel.stop()

    def move(self, **length):
        self._traveller.shift(timedelta(**length))

    def wait(self, **length):
        """Stops at each timer on the way, as a running server does."""
        end = timezone.now() + timedelta(**length)
        for _ in range(5000):
            wakes = Game.objects.filter(wake_at__lte=end, failures=0).order_by("wake_at")
            if (game := wakes.first()) is None:
                return self._traveller.move_to(end)
            self._traveller.move_to(max(game.wake_at, timezone.now()))
            sweeps.sweep_games()
        raise AssertionError("a timer keeps firing")


class Refused(AssertionError):
    """The site said no, and the test hadn't asked for that."""


class Refusals:
    """`person.refused.vote(…)` expects a refusal, and returns its sentence."""

    def __init__(self, person):
        self._person = person

    def __getattr__(self, action):
        def attempt(*values, **fields):
            with pytest.raises(Refused) as refusal:
                getattr(self._person, action)(*values, **fields)
            return str(refusal.value)

        return attempt


class Person:
    def __init__(self, name="", party=None):
        self.name = name
        self.party = party
        self.client = Client()

    @property
    def user(self):
        return User.objects.get(pk=self.client.session["_auth_user_id"])

    @property
    def seat(self):
        return self.party.game.seats.get(user=self.user)

    def get(self, page="", /, **query):
        return self.client.get(self.party.url + page, query)

    def page(self, page="", /, **query):
        response = self.get(page, **query)
        assert response.status_code == 200
        return unindented(response.getvalue().decode())

    @property
    def refused(self):
        return Refusals(self)

    def do(self, action, **fields):
        """Returns the site's answer. A refusal fails the test."""
        response = self.client.post(self.party.url + action, fields, headers=SCRIPTED)
        assert response.status_code in (200, 409, 429), response.status_code
        answer = response.json()
        if "problem" in answer:
            raise Refused(answer["problem"])
        return answer

    def arrive(self):
        self.client.get(f"/join/{self.party.game.invite_key}/")
        return self

    def post(self, text, **fields):
        return self.do("post", **{"text": text, "token": next(_tokens)} | self._now(fields))

    def vote(self, target, **fields):
        return self.do("vote", candidate=self.party.number(target), **self._now(fields))

    def choose(self, lock=True, phase=None, **targets):
        fields = {f"choice-{key}": self.party.number(name) for key, name in targets.items()}
        fields |= {"lock": ""} if lock else {}
        return self.do("choose", **self._now(fields | ({"phase": phase} if phase else {})))

    def order(self, control, about=None, **fields):
        """Uses a control as from a dashboard that was loaded just now, without drawing one."""
        if about:
            fields["seat"] = self.party.number(about)
        seen = dashboard_version(self.party.loaded)
        return self.do(f"dashboard/{control}", **{"seen": seen} | fields)

    def seen(self):
        return re.search(r'name="seen" value="([^"]*)"', self.page("dashboard/"))[1]

    def _now(self, fields):
        return fields if "phase" in fields else {"phase": self.party.phase.index} | fields


class Party:
    """A game and the people in it. `party["Ada"]` is one of them."""

    DEFAULTS = {"mafia": 2, "cops": "on", "fate_after": 3, "pace": "daily", "access": "public"}
    DEFAULTS |= {"dead_cops_see": "on", "firm_deadlines": "on", "bot_level": "steady"}

    def __init__(self, size=6, people=None, mod=False, names=NAMES, party=False, **settings):
        """With `party`, it is started from the home page, and the one setting is `variant`."""
        self.size = size
        self.people = [Person(name, self) for name in names[: people or size]]
        self.mod = Person("Morgan", self) if mod else None
        self.host = self.mod or self.people[0]
        fields = self.DEFAULTS | {"name": self.host.name, "size": size, "as_mod": "on" * mod}
        self.url = None
        self._gather("/party" if party else "/new/", fields | settings)

    @copied
    def _gather(self, page, fields):
        response = self.host.client.post(page, fields)
        assert response.status_code == 302, response.context["form"].errors
        self.url = response.url
        for person in self.people:
            person.arrive().do("join", name=person.name)
        return self

    def __getitem__(self, name):
        return next(person for person in self.people if person.name == name)

    @property
    def code(self):
        return self.url.split("/")[2]

    @property
    def game(self):
        return Game.objects.get(code=self.code)

    @property
    def next_game(self):
        return self.game.group.games.filter(pk__gt=self.game.pk).earliest("pk")

    @property
    def loaded(self):
        return LoadedGame(self.game)

    @property
    def phase(self):
        return self.loaded.phase

    @property
    def votes(self):
        loaded = self.loaded
        return {loaded.name_of(by): loaded.name_of(to) for by, to in loaded.count.votes.items()}

    @property
    def living(self):
        names = [seat.name for seat in self.loaded.living]
        return [person for person in self.people if person.name in names]

    def number(self, name):
        if name == "No lynch":
            return -1
        return Seat.objects.values_list("number", flat=True).get(game__code=self.code, name=name)

    def topics(self):
        return list(self.game.posts.exclude(topic="").values_list("topic", flat=True))

    def stranger(self, name=""):
        """With a name, a guest who has no seat here."""
        person = Person(name, self)
        if name:
            person.client.post("/new/", self.DEFAULTS | {"name": name, "size": 6})
        return person

    @copied
    def start(self):
        if self.game.is_gathering:
            for _ in range(self.size - self.game.seats.count()):
                self.host.do("add-bot")
        else:
            self.host.do("add-bots")
        self.host.do("start")
        if self.loaded.in_lesson:
            self.host.do("skip-lesson")
        for person in self.people:
            person.do("confirm")
        return self

    @copied
    def finish_forms(self):
        phase = self.phase
        waiting = Submission.objects.filter(phase=phase, locked=False)
        names = set(waiting.values_list("seat__name", flat=True))
        for person in [person for person in self.living if person.name in names]:
            if phase.kind == "setup":
                person.do("choose", phase=phase.index, fill="")
                made = waiting.get(seat__name=person.name).choices
                fields = {f"choice-{key}": seat for key, seat in made.items()}
                person.do("choose", phase=phase.index, lock="", **fields)
            else:
                person.choose(phase=phase.index)
        return self

    @copied
    def to_day(self):
        return self.start().finish_forms()

    @copied
    def wagon(self, target, short=0):
        for person in self.living[: self.loaded.count.thresholds.majority - short]:
            person.vote(target)
        return self

    @copied
    def play_to_the_end(self, clock, /):
        for turn in range(200):
            if not self.game.in_play:
                return self
            if self.phase.is_day:
                self.wagon(self.living[-1 - turn // 2 % len(self.living)].name)
                if self.phase.in_twilight:
                    clock.wait(seconds=self.game.twilight_length.total_seconds())
            else:
                self.finish_forms()
        raise AssertionError("the game never ended")

    def idle_to_the_end(self, clock):
        """Everyone says just enough to keep their seat."""
        for _ in range(100):
            if not self.game.in_play:
                return self
            for person in self.living:
                refusal_of(person.post, "Still here")
            clock.wait(hours=20)
        raise AssertionError("the game never ended")


def refusal_of(act, *values, **fields):
    """For a race or for nonsense, where either answer is right: the refusal, or None."""
    try:
        act(*values, **fields)
    except Refused as refusal:
        return str(refusal)
    return None
