"""Sending each route its requests, and comparing the holds with a vote's."""

import copy
import logging
import time
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch

from django.db import connection
from django.test import Client

from benchmarks.locks import requests, scenes
from benchmarks.locks.chat import OUTSIDE_IDS
from benchmarks.locks.holds import a_votes_hold, longest_hold
from benchmarks.locks.requests import Case, Route
from benchmarks.timing import Targets, ms
from games import queue
from games.accounts.leaving import ban, delete_account, departing
from games.accounts.tokens import issue_token

MOST_VOTES = 10
_SHOWN = 8
_REPEATS = 7
_MODS = ("mod", "co-mod", "backup")


@dataclass(order=True)
class Hold:
    votes: float
    seconds: float
    what: str
    problem: str  # if the request was refused, and so shows nothing

    def __str__(self) -> str:
        return f"{self.votes:5.1f} votes, {ms(self.seconds)}: {self.what}"


class Site:
    def __init__(self) -> None:
        self.people = scenes.make_people()
        self.client = Client(HTTP_HOST="localhost")
        self.cookies = {"visitor": Client().cookies}
        self.tokens = {}
        for part, user in self.people.items():
            browser = Client()
            browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
            self.cookies[part] = browser.cookies
            self.tokens[part] = issue_token(user, part, "mod" if part in _MODS else "play")
        self.tokens["visitor"] = self.tokens["newcomer"]
        self.tokens |= dict.fromkeys(
            OUTSIDE_IDS, issue_token(self.people["account"], "A", "bridge")
        )
        self.cookies |= dict.fromkeys(OUTSIDE_IDS, self.cookies["visitor"])
        self.scenes = scenes.make_scenes(self.people)
        self.usual = {
            name: requests.usual_fields(scene.enter()) for name, scene in self.scenes.items()
        }

    def hold(self, route: Route, case: Case) -> Hold | None:
        """None for a route that takes no POST."""
        loaded = self.scenes[case.scene].enter()
        path = requests.path_for(route, loaded, self.people["account"])
        given = self.usual[case.scene] | case.fields
        fields = {name: value for name, value in given.items() if value is not None}
        self.client.cookies = copy.deepcopy(self.cookies[case.caller])
        self.client.cookies["csrftoken"] = "a" * 32  # with no cookie, there would be no receipt
        if route.tail.startswith("reset/"):  # it takes its form at a second address
            path = self.client.get(path)["Location"]
        headers = {"Idempotency-Key": "a"}
        body: tuple[Any, ...]
        if route.takes is None:
            body = (requests.as_form(fields, route, loaded),)
        else:
            fields |= {"sender": "mod"}
            body = ({name: fields[name] for name in route.takes & {*fields}}, "application/json")
            headers["Authorization"] = f"Bearer {self.tokens[case.caller]}"
            headers["Outside-Id"] = OUTSIDE_IDS.get(case.caller, "")
        seconds, response = longest_hold(partial(self.client.post, path, *body, headers=headers))
        if response.status_code == 405:
            return None
        problem = str(response.status_code) if response.status_code >= 400 else ""
        return Hold(seconds / a_votes_hold(), seconds, f"{route.path} ({case.scene})", problem)


def report(targets: Targets) -> None:
    print("The longest holds of SQLite's write lock, in processor time.")
    connection.cursor().execute("PRAGMA synchronous=OFF")
    # Frames and tasks come after the commit, and would only make the run longer.
    no_tasks = dict.fromkeys(("run_timers", "send_mail"), lambda *_: None)
    with (
        patch.dict(queue.stand_ins, no_tasks),
        patch("games.delivery.bursts.push"),
        patch.object(logging.getLogger("django.request"), "disabled", True),
    ):
        site = Site()
        holds = _holds(site)
        departures = _departures(site)
    for hold in sorted(holds, reverse=True)[:_SHOWN] + departures:
        print(f"  {hold}")
    holds += departures
    refused = [f"{hold.what}: {hold.problem}" for hold in holds if hold.problem]
    targets.check(not refused, f"each of {len(holds)} requests is carried out {refused or ''}")
    longest = max(holds).votes
    targets.check(longest <= MOST_VOTES, f"no hold is over {MOST_VOTES} votes': {longest:.1f}")


def _holds(site: Site) -> list[Hold]:
    holds = []
    for route in requests.routes():
        for case in requests.cases_for(route):
            if first := site.hold(route, case):
                # A first request also compiles templates and statements, once in a process's life.
                repeats = range(_REPEATS if first.votes > MOST_VOTES * 2 / 3 else 0)
                again = [hold for _ in repeats if (hold := site.hold(route, case))]
                holds.append(sorted(again)[_REPEATS // 2] if again else first)
    return holds


def _departures(site: Site) -> list[Hold]:
    """With their tasks, which take the lock once for each game."""
    user = site.people["player"]
    scene = scenes.with_many_games(site.scenes["day"], user)
    holds = []
    for name, depart in (("banning", ban), ("deleting", delete_account)):
        scene.enter()
        began = time.process_time()
        seconds, _ = longest_hold(partial(depart, user))
        took = time.process_time() - began
        what = f"{name} an account of {scenes.MANY_GAMES} games, {took:.1f} s in all"
        problem = "unfinished" if departing().exists() else ""
        holds.append(Hold(seconds / a_votes_hold(), seconds, what, problem))
    return holds
