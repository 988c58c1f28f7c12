"""One god's realm, and what a day or a night does to it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Required, TypedDict

from engine.fields import Json

MAFIA = "mafia"
TOWN = "town"
GHOST = "ghost"
MEDIC = "medic"
NECROMANCER = "necromancer"
PRIEST = "priest"
TOWNSPERSON = "townsperson"
POSTS = (MAFIA, MAFIA, MAFIA, GHOST, MEDIC, NECROMANCER, PRIEST)


class Happening(TypedDict, total=False):
    """Which of the other keys it has depends on `what`. Seats are named by number."""

    what: Required[str]
    seat: int
    seats: list[int]
    job: str
    votes: int
    voters: int
    dead_voters: int
    undead_voters: int
    undead_for: bool
    god_for: bool


Story = list[Happening]
"""What happened in a realm, in order."""


@dataclass(frozen=True)
class Realm:
    jobs: Mapping[int, str]  # the god has none
    dead: frozenset[int] = frozenset()  # without the undead
    undead: frozenset[int] = frozenset()

    @classmethod
    def appointed(cls, jobs: Mapping[int, str]) -> "Realm":
        return cls(jobs, frozenset(seat for seat, job in jobs.items() if job == GHOST))

    @classmethod
    def from_json(cls, stored: Json) -> "Realm":
        return cls(dict(stored["jobs"]), frozenset(stored["dead"]), frozenset(stored["undead"]))

    def to_json(self) -> Json:
        jobs = [[seat, job] for seat, job in sorted(self.jobs.items())]
        return {"jobs": jobs, "dead": sorted(self.dead), "undead": sorted(self.undead)}

    def is_alive(self, seat: int | None) -> bool:
        return seat in self.jobs and seat not in self.dead and seat not in self.undead

    def status(self, seat: int) -> str:
        return "alive" if self.is_alive(seat) else "undead" if seat in self.undead else "dead"

    def living(self, job: str) -> list[int]:
        return [seat for seat, held in self.jobs.items() if held == job and self.is_alive(seat)]

    def deaths_to_end(self, by_majority: bool) -> dict[str, int]:
        """How many more must die before each side has won."""
        mafia = len(self.living(MAFIA))
        others = sum(map(self.is_alive, self.jobs)) - mafia
        return {TOWN: mafia, MAFIA: max(0, others - mafia + 1) if by_majority else others}

    def winner(self, by_majority: bool) -> str | None:
        return next((side for side, n in self.deaths_to_end(by_majority).items() if not n), None)

    def with_dead(self, seat: int) -> "Realm":
        if seat not in self.jobs:
            return self
        return replace(self, dead=self.dead | {seat}, undead=self.undead - {seat})

    def after_day(self, target: int | None, votes: Mapping[int, int]) -> tuple["Realm", Story]:
        """`target` is the player whose vote passed at the table, if any."""
        if target is None:
            return self._at_dusk_or_dawn([{"what": "no_vote"}])
        if not self.is_alive(target):
            what = "target_not_alive" if target in self.jobs else "target_is_god"
            return self._at_dusk_or_dawn([{"what": what, "seat": target}])
        master = next((votes.get(seat) for seat in self.living(NECROMANCER)), None)
        ballots = [votes.get(seat) for seat in self.jobs if self.is_alive(seat)]
        ballots += [master] * len(self.undead)
        dies = 2 * ballots.count(target) > len(ballots)
        entry: Happening = {
            "what": "lynched" if dies else "vote_failed",
            "seat": target,
            "job": self.jobs[target],
            "votes": ballots.count(target),
            "voters": len(ballots),
            "dead_voters": sum(votes.get(seat) == target for seat in self.dead),
            "undead_voters": len(self.undead),
            "undead_for": master == target,
        }
        return (self.with_dead(target) if dies else self)._at_dusk_or_dawn([entry])

    def after_night(
        self, points: Mapping[int, int], dead_for_good: frozenset[int]
    ) -> tuple["Realm", Story]:
        # Everyone who was alive at dusk acts, so actors come from `self` and not from `realm`.
        def pointed_at_by(job: str) -> list[int]:
            return [points[seat] for seat in self.living(job) if seat in points]

        def entry(what: str, seat: int) -> Happening:
            return {"what": what, "seat": seat, "job": self.jobs[seat]}

        realm = self
        story = []
        for victim, mafia in Counter(pointed_at_by(MAFIA)).items():
            if 2 * mafia > len(self.living(MAFIA)) and self.is_alive(victim):
                saved = victim in pointed_at_by(MEDIC)
                realm = realm if saved else realm.with_dead(victim)
                story.append(entry("saved" if saved else "killed", victim))
        for seat in pointed_at_by(NECROMANCER):
            if seat in realm.dead - dead_for_good:
                realm = replace(realm, dead=realm.dead - {seat}, undead=realm.undead | {seat})
                story.append(entry("raised", seat))
        for seat in pointed_at_by(PRIEST):
            if seat in realm.undead:
                realm = realm.with_dead(seat)
                story.append(entry("laid_to_rest", seat))
        return realm._at_dusk_or_dawn(story or [{"what": "quiet"}])

    def _at_dusk_or_dawn(self, story: Story) -> tuple["Realm", Story]:
        if not self.undead or self.living(NECROMANCER):
            return self, story
        fallen: Happening = {"what": "undead_fell", "seats": sorted(self.undead)}
        return Realm(self.jobs, self.dead | self.undead), [*story, fallen]
