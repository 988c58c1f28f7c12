"""Games played over HTTP and sockets, with a ledger of everything that the site acknowledged."""

import asyncio
from dataclasses import dataclass, field
from random import Random

from engine.fields import Json
from ops.faults.controls import Controls
from ops.players import Follower, new_http, new_token

PEOPLE = ("Ada", "Bo", "Cy")
_PACE = {"pace": "custom", "day": 20, "night": 15, "twilight": 1, "access": "public"}
_PACE |= {f"{length}_unit": "seconds" for length in ("day", "night", "twilight")}
_PACE |= {"prod_after": 1, "prod_after_unit": "days"}
SET_UPS: list[Json] = [
    {"variant": "superposition", "size": 6, "mafia": 2, "cops": "on", "fate_after": 1} | _PACE,
    {"variant": "gods", "size": 9, "mafia_win_by_majority": "on"} | _PACE,
]


@dataclass
class Ledger:
    posts: list[str] = field(default_factory=list)
    votes: list[tuple[str, int, int]] = field(default_factory=list)  # name, phase, candidate
    forms: list[tuple[str, int, dict[str, int]]] = field(default_factory=list)


class PlayedGame:
    """Three scripted players. The site's own bots have the other seats."""

    def __init__(self, url: str, set_up: Json, number: int) -> None:
        self.http = new_http(url)
        self.set_up = set_up
        self.rng = Random(number)
        self.players = {name: Follower(self.http) for name in PEOPLE}
        self.ledger = Ledger()
        self.following = list[asyncio.Task[None]]()

    @property
    def code(self) -> str:
        return self.players["Ada"].path.split("/")[2]

    async def open(self) -> None:
        host = self.players["Ada"]
        path = (await host.ask("new/", self.set_up | {"name": "Ada"})).headers["Location"]
        for name, player in self.players.items():
            player.path = path
            (await player.ask("join", {"name": name})).raise_for_status()
        for action in ("add-bots", "start"):
            (await host.ask(action, {})).raise_for_status()

    async def play(self) -> None:
        self.following = [asyncio.create_task(p.follow()) for p in self.players.values()]
        for player in self.players.values():
            await player.ask("confirm", {})
        await asyncio.gather(*(self._play_seat(name) for name in PEOPLE))

    async def _play_seat(self, name: str) -> None:
        player = self.players[name]
        done = set[int]()
        while player.period != "ended":
            await asyncio.sleep(self.rng.uniform(1, 4))
            ballot = player.panels.get("ballot", "") + player.panels.get("board", "")
            for form in (Controls(ballot), Controls(player.panels.get("task", ""))):
                if form.phase is None:
                    continue
                if form.action == "vote":
                    await self._vote(name, form, form.phase, is_first=form.phase not in done)
                else:
                    await self._choose(name, form, form.phase)
                done.add(form.phase)

    async def _vote(self, name: str, form: Controls, phase: int, is_first: bool) -> None:
        player = self.players[name]
        piles = Controls(player.panels.get("board", "")).piles
        candidates = self.rng.sample(form.picks["candidate"], len(form.picks["candidate"]))
        candidate = max(candidates, key=lambda place: piles.get(place, 0))
        if is_first:
            text = f"Thought {new_token()}"
            once = new_token()
            # Some people tap twice.
            for _ in range(self.rng.choice((1, 1, 2))):
                if (await player.post(text, phase, once)).is_success:
                    self.ledger.posts.append(text)
        if (await player.ask("vote", {"phase": phase, "candidate": candidate})).is_success:
            self.ledger.votes.append((name, phase, candidate))

    async def _choose(self, name: str, form: Controls, phase: int) -> None:
        choices: dict[str, int] = {}
        for question, options in form.picks.items():
            key = question.removeprefix("choice-")
            free = [seat for seat in options if seat not in choices.values()]
            choices[key] = self.rng.choice(free or options)
        fields = {f"choice-{key}": seat for key, seat in choices.items()}
        if (
            await self.players[name].ask("choose", fields | {"phase": phase, "lock": 1})
        ).is_success:
            self.ledger.forms.append((name, phase, choices))
