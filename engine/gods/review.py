"""A finished game, realm by realm; and its one kind of draw, checked again."""

from collections.abc import Iterator, Sequence

from engine.bidi import isolated
from engine.contract.review import step_label
from engine.fields import Json
from engine.gods import review_shapes as shapes
from engine.gods.moves import Appoint, Day, Modkill, Move, Night, read_appointments, write_move
from engine.gods.news import sheet
from engine.gods.play import apply
from engine.gods.realm import MAFIA, MEDIC, NECROMANCER, PRIEST, TOWNSPERSON, Happening, Realm
from engine.gods.state import State, first_state
from engine.verification import Redraw

_DONE_BY = {"killed": MAFIA, "saved": MEDIC, "raised": NECROMANCER, "laid_to_rest": PRIEST}


def review(trail: Sequence[tuple[State, Move | None]]) -> shapes.Review:
    last = trail[-1][0]
    names = last.roster.names
    steps: list[shapes.Step] = []
    before = trail[0][0]
    for state, move in trail:
        chapter = state.chronicle[-1] if move else None
        realms: list[shapes.NamedRealm] = []
        for god, realm in enumerate(state.realms):
            shown = sheet(realm, state.by_majority)
            story = chapter["stories"][god] if chapter else []
            realms.append(
                {
                    "god": god,
                    "name": names[god],
                    "people": [{**each, "name": names[each["seat"]]} for each in shown["people"]],
                    "to_end": shown["to_end"],
                    "account": story,
                    "deeds": [
                        deed
                        for happening in story
                        for deed in _deeds(happening, before.realms[god], move)
                    ],
                }
            )
        before = state
        event = write_move(move, state.roster) if move else {}
        table = event.get("votes") or event.get("points") or {}
        modkills = move.player if isinstance(move, Modkill) else None
        steps.append(
            {
                "phase": chapter["phase"] if chapter else None,
                "modkills": modkills,
                "realms": realms,
                "table": list(table.items()),
            }
        )
    standings: list[shapes.Standing] = [
        {
            "god": realm["god"],
            "name": realm["name"],
            "side": min(realm["to_end"], key=realm["to_end"].__getitem__),
            "deaths": min(realm["to_end"].values()),
            "won": realm["god"] in last.winners,
            "modkilled": realm["god"] in last.modkilled,
        }
        for realm in steps[-1]["realms"]
    ]
    standings.sort(key=lambda row: (row["modkilled"], row["deaths"]))
    return {
        "steps": steps,
        "standings": standings,
        "winners": list(last.winners),
        "is_tie": last.is_tie,
        "turning_point": _turning_point(steps, standings),
    }


def _deeds(happening: Happening, before: Realm, move: Move | None) -> Iterator[shapes.Deed]:
    what = happening["what"]
    if what == "undead_fell":
        seats = happening["seats"]
    elif what in (*_DONE_BY, "lynched", "modkilled"):
        seats = [happening["seat"]]
    else:
        return
    for seat in seats:
        if seat not in before.jobs:
            continue  # a modkilled god, in their own realm
        by = []
        undead = []
        if isinstance(move, Day) and what == "lynched":
            by = [voter for voter, choice in move.votes.items() if choice == seat]
            undead = sorted(before.undead) if happening["undead_for"] else []
        elif isinstance(move, Night) and what in _DONE_BY:
            by = [each for each in before.living(_DONE_BY[what]) if move.points.get(each) == seat]
        yield {
            "what": what,
            "seat": seat,
            "job": before.jobs[seat],
            "by": [*sorted(filter(before.is_alive, by)), *undead],
            "undead": undead,
            "happening": {**happening, "seats": [seat]},
        }


def _turning_point(
    steps: Sequence[shapes.Step], standings: Sequence[shapes.Standing]
) -> shapes.TurningPoint | None:
    """The step from which a winner stayed closer to an ending than everyone who lost."""
    winners = [row["god"] for row in standings if row["won"]]
    rivals = [row["god"] for row in standings if not row["won"] and not row["modkilled"]]
    if not winners or not rivals:
        return None
    leads: list[shapes.TurningPoint] = []
    for god in winners:
        for number in range(len(steps) - 1, 0, -1):
            needed = [min(realm["to_end"].values()) for realm in steps[number]["realms"]]
            closest = min(needed[rival] for rival in rivals)
            if needed[god] >= closest:
                break
            leads.append(
                {"step": number, "god": god, "deaths": needed[god], "rivals_deaths": closest}
            )
    return min(leads, key=lambda lead: lead["step"], default=None)


def spreadsheet(reviewed: shapes.Review) -> Iterator[list[str | int]]:
    yield ["Step", "Phase", "Realm", "Player", "Job", "Status"]
    names = [isolated(realm["name"]) for realm in reviewed["steps"][0]["realms"]]
    for number, step in enumerate(reviewed["steps"]):
        label = step_label(step, names)
        for realm in step["realms"]:
            for person in realm["people"]:
                cells = [person["name"], person["job"], person["status"]]
                yield [number, label, realm["name"], *cells]


def redraw_jobs(record: Json) -> Iterator[Redraw]:
    state = first_state(record)
    given = read_appointments(record, state.roster, state.job_counts)
    made = {
        god: {seat: job for seat, job in jobs.items() if seat not in given.drawn.get(god, ())}
        for god, jobs in given.jobs.items()
    }
    for god, fair in enumerate(apply(state, Appoint(made)).state.realms):
        for seat, gives in fair.jobs.items():
            job = given.jobs[god].get(seat, TOWNSPERSON)
            if job != gives:
                who = f"{state.roster.quoted(seat)} in the realm of {state.roster.quoted(god)}"
                yield Redraw("job", f"the job of {who} is {job}, but the seed gives {gives}")
            elif job != TOWNSPERSON and seat not in made[god]:
                yield Redraw("job")
