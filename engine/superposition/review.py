"""What each action did, and why each death and certainty came about. It is all derived."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from engine.bidi import isolated
from engine.contract import SeatOdds
from engine.contract.review import step_label
from engine.odds import odds
from engine.phases import PhaseKey
from engine.superposition import review_shapes as shapes
from engine.superposition.browse import suppose
from engine.superposition.effects import after_night_kills
from engine.superposition.fates import DIED, KILLER_DEAD, SAVED, Fates
from engine.superposition.flips import where_alive
from engine.superposition.moves import Lynch, Modkill, Move, Night
from engine.superposition.news import named_table
from engine.superposition.play import draws_for, standing_after
from engine.superposition.role_keys import COP, MAFIA, TOWN, side_of
from engine.superposition.roles.cop import Investigations
from engine.superposition.roles.role import Role, Tonight
from engine.superposition.roles.table import role_title
from engine.superposition.state import State
from engine.superposition.worlds import Worlds


def review(trail: Sequence[tuple[State, Move | None]]) -> shapes.Review:
    first = trail[0][0]
    narrator = _Narrator(first.worlds, Fates(first))
    steps = [_step(None, first, _nothing_yet())]
    for (before, _), (state, move) in pairwise(trail):
        assert move is not None
        step = _step(before.phase, state, narrator.tell(len(steps), before, move))
        if isinstance(move, Modkill):
            step["modkills"] = move.player
        steps.append(step)
    for step in steps:
        step["flips"] = [narrator.retold(flip) for flip in step["flips"]]
    last = trail[-1][0]
    return {
        "steps": steps,
        "winner": last.winner,
        "players": [_player(last.worlds, seat) for seat in range(last.worlds.players)],
        "deaths": [flip for step in steps for flip in step["flips"]],
        "escapes": narrator.escapes(),
        "turning_point": narrator.turning_point,
    }


def spreadsheet(reviewed: shapes.Review) -> Iterator[list[str | int]]:
    """The further roles come last, so that the other columns stand where they do in any game."""
    further = [role for role in reviewed["steps"][0]["rows"][0]["roles"] if role != COP]
    head = ["Step", "Phase", "Player", "Worlds left", "Town", "Mafia", "Cop", "Dead", "Role"]
    yield [*head, *(role_title(role).capitalize() for role in further)]
    names = [isolated(row["name"]) for row in reviewed["steps"][0]["rows"]]
    for number, step in enumerate(reviewed["steps"]):
        label = step_label(step, names)
        for row in step["rows"]:
            shares = [cell["text"] for cell in (row["town"], row["mafia"], row["cop"], row["dead"])]
            title = role_title(row["role_key"]) if row["role_key"] else ""
            cells: list[str | int] = [row["name"], step["count"], *shares, title]
            yield [number, label, *cells, *(row["roles"][role]["text"] for role in further)]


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
    names = state.setup.roster.names
    rows = named_table(state)["rows"]
    for row in rows:
        del row["role"]  # a title, where a review keeps only the key
    return {
        **effects,
        "phase": phase,
        "modkills": None,
        "count": state.worlds.table.worlds,
        "rows": [{**row, "name": names[row["seat"]]} for row in rows],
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
        "proof": None,
        "paradox": False,
        "no_lynch": False,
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
        "side": {0: TOWN, table.worlds: MAFIA}.get(table.mafia[seat]),
        "mafia": odds(table.mafia[seat], table.worlds),
        "dead": odds(table.dead[seat], table.worlds),
        "out": seat in worlds.flipped,
    }


@dataclass
class _Narrator:
    """Walks a game one action at a time, with the outcomes that it had."""

    worlds: Worlds
    fates: Fates
    turning_point: shapes.TurningPoint | None = None
    largest_swing: Fraction = Fraction(0)
    doomed_by: dict[int, shapes.Action] = field(default_factory=dict)
    step: int = 0
    told: shapes.Effects = field(default_factory=_nothing_yet)

    @property
    def phase(self) -> PhaseKey:
        return self.fates.state.phase

    def tell(self, step: int, before: State, move: Move) -> shapes.Effects:
        self.step = step
        self.told = _nothing_yet()
        self.fates.state = before
        self.fates.step = step
        if isinstance(move, Night):
            self.night(before, move)
        elif (
            isinstance(move, Lynch) and move.player is not None and before.setup.lynch_proves_alive
        ):
            alive = where_alive(self.worlds, move.player)
            removed = self.worlds.table.worlds - alive.table.worlds
            self.told["proof"] = {"seat": move.player, "removed": removed}
            self.advance(alive, {"what": "proof", "phase": self.phase, "seat": move.player})
        elif not move.flips:
            self.told["no_lynch"] = True
        for place, (seat, role) in enumerate(move.flips.items()):
            self.flip(seat, role, _how(move, is_first=place == 0))
        self.told["escapes"] = self.escapes(step)
        return self.told

    def night(self, before: State, move: Night) -> None:
        self.fates.standing = standing_after(before, move)
        for role in before.setup.roles:
            if role.key != COP and move.picks(role.key):
                self.picks(role, move)
        self.told["paradox"] = move.paradox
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
        self.told["picks"].append({"role": role.key, "made": made})

    def act(self, role: Role, before: State) -> None:
        setup = before.setup
        draws = draws_for(replace(before, events=before.events + 1))
        tonight = Tonight(self.worlds, draws, setup.roster, setup.dead_cops_see, before.results, {})
        role.act(tonight, self.fates.picks(role))
        if tonight.worlds is not self.worlds:
            self.fates.note_deaths(role, self.worlds, tonight.worlds)
            action: shapes.Action = {"what": "role", "phase": self.phase, "role": role.key}
            self.advance(self.fates.followed(tonight.worlds), action)

    def kills(self, state: State, move: Night) -> None:
        before = self.worlds.table
        killed = after_night_kills(state.setup, self.worlds, move.kills, self.fates.standing)
        after = killed.table if killed else before
        for seat, target in move.kills.items():
            self.told["kills"].append(
                {
                    "seat": seat,
                    "target": target,
                    "drawn": seat in move.drawn_kills,
                    "odds": odds(before.killer[seat], before.worlds),
                    "removed": before.killer[seat] - after.killer[seat],
                }
            )
        if killed:
            self.fates.note_kills(self.worlds, killed, move)
            self.advance(self.fates.followed(killed), {"what": "kills", "phase": self.phase})

    def results(self, move: Night, dead_cops_see: bool) -> None:
        tonight = Investigations(self.worlds, move.investigations, dead_cops_see)
        for cop, result in move.results.items():
            behind = tonight.results_of(cop)
            decoy = tonight.is_decoy(cop)
            self.told["results"].append(
                {
                    "seat": cop,
                    "target": move.investigations[cop],
                    "result": result,
                    "decoy": decoy,
                    "odds": odds(behind[result], sum(behind.values())),
                    "removed": 0 if decoy else sum(behind.values()) - behind[result],
                }
            )
        if move.results:
            self.advance(tonight.after(move.results), {"what": "results", "phase": self.phase})

    def flip(self, seat: int, role: str, how: str) -> None:
        total = self.worlds.table.worlds
        kept = self.worlds.roles_of(seat)[role]
        was_killed = how == "killed"
        self.told["flips"].append(
            {
                "seat": seat,
                "role_key": role,
                "how": how,
                "step": self.step,
                "phase": self.phase,
                "killers": self.fates_left(DIED, seat) if was_killed else [],
                "seemed": [],
                "doomed_by": self.doomed_by[seat] if was_killed else None,
                "odds": odds(kept, total),
                "removed": total - kept,
            }
        )
        action: shapes.Action = {"what": "flip", "phase": self.phase, "seat": seat, "role": role}
        self.advance(self.fates.gone_out(self.worlds, seat, role, how == "modkilled"), action)

    def retold(self, flip: shapes.Flip) -> shapes.Flip:
        """Asked after the last move, so that it leaves out the causes that proved untrue."""
        if flip["how"] != "killed":
            return flip
        then = flip["killers"]
        killers = self.fates_left(DIED, flip["seat"])
        seemed = then if len(then) > 1 and then != killers else []
        return {**flip, "killers": killers, "seemed": seemed}

    def escapes(self, step: int | None = None) -> list[shapes.Fate]:
        """The kills that came to nothing in the worlds now left: one step's, or the game's."""
        escapes = self.fates_left(SAVED) + self.fates_left(KILLER_DEAD)
        wanted = (fate for fate in escapes if step in (None, fate["step"]))
        return sorted(wanted, key=lambda fate: (fate["step"], -fate["worlds"]))

    def fates_left(self, kind: str, victim: int | None = None) -> list[shapes.Fate]:
        return [
            {
                "kind": fate.kind,
                "victim": fate.victim,
                "chooser": fate.chooser,
                "role": fate.role.key if fate.role else None,
                "targets": list(fate.targets),
                "drawn": fate.drawn,
                "step": fate.step,
                "phase": fate.phase,
                "worlds": worlds,
                "odds": odds(worlds, self.worlds.table.worlds),
            }
            for fate, worlds in self.fates.counted(self.worlds, kind, victim).items()
        ]

    def advance(self, after: Worlds, action: shapes.Action) -> None:
        old = self.worlds.table
        new = after.table
        for seat in after.living:
            if new.dead[seat] == new.worlds:
                self.doomed_by.setdefault(seat, action)
            if 0 < old.mafia[seat] < old.worlds and new.mafia[seat] in (0, new.worlds):
                self.side_settled(seat, MAFIA if new.mafia[seat] else TOWN, action)
            if (role := after.only_role(seat)) and not self.worlds.only_role(seat):
                told = self.told["ranks"] if side_of(role) == MAFIA else self.told["certainties"]
                told.append({"seat": seat, "action": action, "role": role})
        shifts = [
            abs(Fraction(a, new.worlds) - Fraction(b, old.worlds))
            for a, b in zip(new.mafia, old.mafia, strict=True)
        ]
        swing = sum(shifts)
        if swing > self.largest_swing:
            self.largest_swing = Fraction(swing)
            moved_most = shifts.index(max(shifts))
            self.turning_point = {
                "step": self.step,
                "action": action,
                "worlds": old.worlds,
                "removed": old.worlds - new.worlds,
                "seat": moved_most,
                "before": odds(old.mafia[moved_most], old.worlds),
                "after": odds(new.mafia[moved_most], new.worlds),
            }
        self.worlds = after

    def side_settled(self, seat: int, side: str, action: shapes.Action) -> None:
        table = self.worlds.table
        other = TOWN if side == MAFIA else MAFIA
        removed = table.mafia[seat] if other == MAFIA else table.worlds - table.mafia[seat]
        blamed: list[shapes.Kill | shapes.Investigation] = []
        if action["what"] == "kills":
            killers = suppose(self.worlds, seat, other).table.killer
            blamed += [kill for kill in self.told["kills"] if killers[kill["seat"]]]
        elif action["what"] == "results":
            cops = suppose(self.worlds, seat, other).table.cop
            blamed += [result for result in self.told["results"] if cops[result["seat"]]]
        self.told["certainties"].append(
            {"seat": seat, "action": action, "side": side, "removed": removed, "blamed": blamed}
        )
