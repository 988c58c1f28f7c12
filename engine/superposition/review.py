"""What each action did, and why each death and certainty came about. It is all derived."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from engine.bidi import isolated
from engine.contract import SeatOdds
from engine.odds import odds
from engine.phases import PhaseKey, phase_title
from engine.superposition import review_shapes as shapes
from engine.superposition.browse import suppose
from engine.superposition.effects import after_night_kills
from engine.superposition.fates import DIED, KILLER_DEAD, SAVED, Fates
from engine.superposition.flips import where_alive
from engine.superposition.moves import Lynch, Modkill, Move, Night
from engine.superposition.news import named_table
from engine.superposition.play import draws_for, standing_after
from engine.superposition.reasons import counted_worlds, why_dead, why_spared
from engine.superposition.role_keys import COP, MAFIA, TOWN, side_of
from engine.superposition.roles.cop import Investigations
from engine.superposition.roles.role import Role, Tonight
from engine.superposition.roles.table import plain_role_title, role_title
from engine.superposition.state import State
from engine.superposition.worlds import Worlds


def review(trail: Sequence[tuple[State, Move | None]]) -> shapes.Review:
    first = trail[0][0]
    names = [isolated(name) for name in first.setup.roster.names]
    narrator = _Narrator(names, first.worlds, Fates(first))
    steps = [_step(None, first, _nothing_yet())]
    for (before, _), (state, move) in pairwise(trail):
        assert move is not None
        step = _step(before.phase, state, narrator.tell(len(steps), before, move))
        if isinstance(move, Modkill):
            step["label"] = f"Modkill of {names[move.player]}"
            step["modkills"] = move.player
        steps.append(step)
    for step in steps:
        step["flips"] = [narrator.retold(flip) for flip in step["flips"]]
    winner = trail[-1][0].winner
    return {
        "outcome": f"The {winner} won." if winner else "The game was not finished.",
        "steps": steps,
        "winner": winner,
        "players": [_player(trail[-1][0].worlds, seat) for seat in range(len(names))],
        "deaths": [
            {**flip, "step": number, "killers": narrator.in_hindsight(flip)}
            for number, step in enumerate(steps)
            for flip in step["flips"]
        ],
        "escapes": narrator.escapes(),
        "turning_point": narrator.turning_point,
    }


def spreadsheet(reviewed: shapes.Review) -> Iterator[list[str | int]]:
    """The further roles come last, so that the other columns stand where they do in any game."""
    further = [role for role in reviewed["steps"][0]["rows"][0]["roles"] if role != COP]
    head = ["Step", "Phase", "Player", "Worlds left", "Town", "Mafia", "Cop", "Dead", "Role"]
    yield [*head, *(role_title(role).capitalize() for role in further)]
    for number, step in enumerate(reviewed["steps"]):
        for row in step["rows"]:
            shares = [cell["text"] for cell in (row["town"], row["mafia"], row["cop"], row["dead"])]
            cells: list[str | int] = [row["name"], step["count"], *shares, row["role"] or ""]
            yield [number, step["label"], *cells, *(row["roles"][role]["text"] for role in further)]


def worlds_left(reviewed: shapes.Review) -> list[int]:
    return [step["count"] for step in reviewed["steps"]]


def odds_by_seat(reviewed: shapes.Review) -> list[SeatOdds]:
    by_seat = zip(*(step["rows"] for step in reviewed["steps"]), strict=True)
    return [
        {
            "name": rows[0]["name"],
            "steps": [{"mafia": row["mafia"], "dead": row["dead"]} for row in rows],
        }
        for rows in by_seat
    ]


def _step(phase: PhaseKey | None, state: State, effects: shapes.Effects) -> shapes.Step:
    table = named_table(state)
    names = state.setup.roster.names
    title = phase_title(phase) if phase else "The start"
    return {
        **effects,
        "phase": phase,
        "title": title,
        "label": title,
        "modkills": None,
        "worlds": table["worlds"],
        "count": state.worlds.table.worlds,
        "rows": [{**row, "name": names[row["seat"]]} for row in table["rows"]],
    }


def _nothing_yet() -> shapes.Effects:
    return {
        "kills": [],
        "results": [],
        "picks": [],
        "escapes": [],
        "flips": [],
        "certainties": [],
        "ranks": [],
        "notes": [],
    }


_CAUSES = {
    "lynched": "{name} was voted out on {when}.",
    "lot": "{name} was put out by lot on {when}.",
    "modkilled": "{name} was modkilled on {when}.",
}


def _how(move: Move, is_first: bool) -> str:
    if is_first and isinstance(move, Modkill):
        return "modkilled"
    if is_first and isinstance(move, Lynch):
        return "lot" if move.by_lot else "lynched"
    return "killed"


def _player(worlds: Worlds, seat: int) -> shapes.Player:
    table = worlds.table
    role = worlds.only_role(seat)
    return {
        "seat": seat,
        "role": role,
        "title": role_title(role) if role else None,
        "side": {0: TOWN, table.worlds: MAFIA}.get(table.mafia[seat]),
        "mafia": odds(table.mafia[seat], table.worlds),
        "dead": odds(table.dead[seat], table.worlds),
        "out": seat in worlds.flipped,
    }


@dataclass
class _Narrator:
    """Walks a game one action at a time, with the outcomes that it had."""

    names: Sequence[str]
    worlds: Worlds
    fates: Fates
    turning_point: shapes.TurningPoint | None = None
    largest_swing: Fraction = Fraction(0)
    doomed_by: dict[int, str] = field(default_factory=dict)
    step: int = 0
    when: str = ""
    told: shapes.Effects = field(default_factory=_nothing_yet)

    def tell(self, step: int, before: State, move: Move) -> shapes.Effects:
        self.step = step
        self.when = before.phase_name
        self.told = _nothing_yet()
        self.fates.state = before
        self.fates.step = step
        if isinstance(move, Night):
            self.night(before, move)
        elif (
            isinstance(move, Lynch) and move.player is not None and before.setup.lynch_proves_alive
        ):
            name = self.names[move.player]
            alive = where_alive(self.worlds, move.player)
            removed = self.worlds.table.worlds - alive.table.worlds
            self.told["notes"].append(
                f"Proving that {name} was alive removed {counted_worlds(removed)}."
            )
            self.advance(alive, f"the vote proved {name} alive on {self.when}")
        elif not move.flips:
            self.told["notes"].append("Nobody was voted out.")
        for place, (seat, role) in enumerate(move.flips.items()):
            self.flip(seat, role, _how(move, is_first=place == 0))
        self.told["escapes"] = self.escapes(step)
        return self.told

    def night(self, before: State, move: Night) -> None:
        self.fates.standing = standing_after(before, move)
        for role in before.setup.roles:
            if role.key != COP and move.picks(role.key):
                self.picks(role, move)
        if move.paradox:
            self.told["notes"].append("A paradox: every kill hit a fellow mafia, so none happened.")
        if move.kills:
            self.kills(before, move)
        for role in before.setup.roles:
            if role.key == COP:
                self.results(move, before.setup.dead_cops_see)
            elif self.fates.picks(role):
                self.act(role, before)

    def picks(self, role: Role, move: Night) -> None:
        table = self.worlds.table
        made: list[shapes.Pick] = [
            {
                "seat": seat,
                "targets": list(targets),
                "odds": odds(table.roles[role.key][seat], table.worlds),
            }
            for seat, targets in move.picks(role.key).items()
        ]
        title = role.record_key.capitalize()
        self.told["picks"].append({"title": title, "named": role.named, "made": made})

    def act(self, role: Role, before: State) -> None:
        setup = before.setup
        draws = draws_for(replace(before, events=before.events + 1))
        tonight = Tonight(self.worlds, draws, setup.roster, setup.dead_cops_see, before.results, {})
        role.act(tonight, self.fates.picks(role))
        if tonight.worlds is not self.worlds:
            self.fates.note_deaths(role, self.worlds, tonight.worlds)
            self.advance(self.fates.followed(tonight.worlds), f"{role.named} acted on {self.when}")

    def kills(self, state: State, move: Night) -> None:
        before = self.worlds.table
        killed = after_night_kills(state.setup, self.worlds, move.kills, self.fates.standing)
        after = killed.table if killed else before
        for seat, target in move.kills.items():
            self.told["kills"].append(
                {
                    "seat": seat,
                    "name": self.names[seat],
                    "target": self.names[target],
                    "target_seat": target,
                    "drawn": seat in move.drawn_kills,
                    "odds": odds(before.killer[seat], before.worlds),
                    "removed": before.killer[seat] - after.killer[seat],
                }
            )
        if killed:
            self.fates.note_kills(self.worlds, killed, move)
            blame = {s: f"{self.names[s]} named {self.names[t]}" for s, t in move.kills.items()}
            because = ("killer", "the killer had named a fellow mafia", blame)
            self.advance(
                self.fates.followed(killed), f"the kills of {self.when} were made", because
            )

    def results(self, move: Night, dead_cops_see: bool) -> None:
        tonight = Investigations(self.worlds, move.investigations, dead_cops_see)
        blame = {}
        for cop, result in move.results.items():
            behind = tonight.results_of(cop)
            decoy = tonight.is_decoy(cop)
            name = self.names[cop]
            target = self.names[move.investigations[cop]]
            self.told["results"].append(
                {
                    "seat": cop,
                    "name": name,
                    "target": target,
                    "target_seat": move.investigations[cop],
                    "result": result,
                    "decoy": decoy,
                    "odds": odds(behind[result], sum(behind.values())),
                    "removed": 0 if decoy else sum(behind.values()) - behind[result],
                }
            )
            blame[cop] = f"{name} found {target} {result}"
        if move.results:
            because = (COP, "the cop's result disagreed", blame)
            self.advance(
                tonight.after(move.results), f"the results of {self.when} came in", because
            )

    def flip(self, seat: int, role: str, how: str) -> None:
        name = self.names[seat]
        total = self.worlds.table.worlds
        kept = self.worlds.roles_of(seat)[role]
        self.told["flips"].append(
            {
                "seat": seat,
                "name": name,
                "role": role_title(role),
                "role_key": role,
                "how": how,
                "why": self.cause(seat, how),
                "seemed": "",
                "when": self.when,
                "odds": odds(kept, total),
                "removed": total - kept,
            }
        )
        action = f"{name} was revealed as {plain_role_title(role)} on {self.when}"
        self.advance(self.fates.gone_out(self.worlds, seat, role, how == "modkilled"), action)

    def cause(self, seat: int, how: str) -> str:
        name = self.names[seat]
        if how != "killed":
            return _CAUSES[how].format(name=name, when=self.when)
        story = why_dead(self.fates.counted(self.worlds, DIED, seat), self.names)
        return f"{story} When {self.doomed_by[seat]}, {name} was dead in every world."

    def retold(self, flip: shapes.Flip) -> shapes.Flip:
        """Asked after the last move, so that it leaves out the causes that proved untrue."""
        if flip["how"] != "killed":
            return flip
        why = self.cause(flip["seat"], flip["how"])
        return {**flip, "why": why, "seemed": "" if why == flip["why"] else flip["why"]}

    def in_hindsight(self, flip: shapes.Flip) -> list[shapes.Killer]:
        """Asked after the last move, as later flips can settle who the killer was."""
        if flip["how"] != "killed":
            return []
        total = self.worlds.table.worlds
        return [
            {
                "seat": fate.chooser,
                "night": fate.night,
                "when": (fate.role and fate.role.chosen_on) or fate.when,
                "label": fate.role.fatal_label.format(when=fate.when) if fate.role else "killed by",
                "role": fate.role.key if fate.role else None,
                "drawn": fate.drawn,
                "odds": odds(worlds, total),
            }
            for fate, worlds in self.fates.counted(self.worlds, DIED, flip["seat"]).items()
        ]

    def escapes(self, step: int | None = None) -> list[shapes.Escape]:
        """The kills that came to nothing in the worlds now left: one step's, or the game's."""
        total = self.worlds.table.worlds
        saves = self.fates.counted(self.worlds, SAVED)
        misses = self.fates.counted(self.worlds, KILLER_DEAD)
        in_order = sorted((saves | misses).items(), key=lambda item: (item[0].step, -item[1]))
        return [
            {
                "seat": fate.victim,
                "by": fate.chooser,
                "role": fate.role.key if fate.role else None,
                "step": fate.step,
                "text": why_spared(fate, self.names),
                "odds": odds(worlds, total),
            }
            for fate, worlds in in_order
            if step in (None, fate.step)
        ]

    def advance(
        self, after: Worlds, action: str, because: tuple[str, str, dict[int, str]] | None = None
    ) -> None:
        old = self.worlds.table
        new = after.table
        for seat in after.living:
            if new.dead[seat] == new.worlds:
                self.doomed_by.setdefault(seat, action)
            name = self.names[seat]
            if 0 < old.mafia[seat] < old.worlds and new.mafia[seat] in (0, new.worlds):
                side, other = (MAFIA, TOWN) if new.mafia[seat] else (TOWN, MAFIA)
                why = self.last_worlds(seat, other, because)
                self.told["certainties"].append(f"{name} was surely {side} once {action}. {why}")
            if (role := after.only_role(seat)) and not self.worlds.only_role(seat):
                told = self.told["ranks"] if side_of(role) == MAFIA else self.told["certainties"]
                told.append(f"{name} had one role left, {role_title(role)}, once {action}.")
        shifts = [
            abs(Fraction(a, new.worlds) - Fraction(b, old.worlds))
            for a, b in zip(new.mafia, old.mafia, strict=True)
        ]
        swing = sum(shifts)
        if swing > self.largest_swing:
            self.largest_swing = Fraction(swing)
            removed = f"{old.worlds - new.worlds:,} of {counted_worlds(old.worlds)}"
            text = f"Nothing moved the odds of being mafia more than when {action}."
            text += f" It removed {removed}."
            moved_most = shifts.index(max(shifts))
            self.turning_point = {
                "step": self.step,
                "text": text,
                "action": action,
                "seat": moved_most,
                "before": odds(old.mafia[moved_most], old.worlds),
                "after": odds(new.mafia[moved_most], new.worlds),
            }
        self.worlds = after

    def last_worlds(
        self, seat: int, side: str, because: tuple[str, str, dict[int, str]] | None
    ) -> str:
        table = self.worlds.table
        count = table.mafia[seat] if side == MAFIA else table.worlds - table.mafia[seat]
        last = "world" if count == 1 else counted_worlds(count)
        text = f"That removed the last {last} in which {self.names[seat]} was {side}"
        if because is None:
            return f"{text}."
        column, reason, blame = because
        lost = suppose(self.worlds, seat, side).table
        actors = [actor for actor, n in enumerate(lost.cop if column == COP else lost.killer) if n]
        choices = "; ".join(blame[actor] for actor in actors)
        return f"{text}, because there {reason}: {choices}."
