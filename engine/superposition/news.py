"""Who is told what. Every item is built from the fields that its audience may see."""

from typing import cast

from engine.contract import Ending, News, Outcome
from engine.fields import Json
from engine.lists import one_of
from engine.odds import odds, rounded, worded
from engine.superposition import shapes
from engine.superposition.moves import Lynch, Modkill, Move, Night
from engine.superposition.play import draws_for
from engine.superposition.role_keys import COP, MAFIA, TOWN, TOWNIE, mafia_role, side_of
from engine.superposition.roles.table import ROLES, role_title
from engine.superposition.setup import NAMED, NUMBERED
from engine.superposition.state import State
from engine.superposition.worlds import Table
from engine.words import gettext


def welcome(state: State) -> list[News]:
    setup = state.setup
    roles = shapes.Welcome(
        players=len(setup.roster),
        mafia=setup.mafia,
        cops=setup.cops,
        roles=[role.key for role in setup.roles],
    )
    if setup.first_night_kills:
        roles["first_night_kills"] = True
    told = []
    for seat in state.worlds.living:
        told += [shapes.WELCOME.to(seat, roles), shapes.ODDS.to(seat, _own_odds(state, seat))]
    return [*told, _overview(state)]


def news(before: State, outcome: Outcome[State, Move]) -> list[News]:
    state = outcome.state
    move = outcome.move
    deaths = _deaths(before, move)
    told = [_overview(state)]
    if isinstance(move, Night):
        told += _morning(state, move, deaths)
    elif isinstance(move, Lynch):
        told.append(shapes.DEATH_SCENE.to("everyone", {"deaths": deaths, "by_lot": move.by_lot}))
    elif isinstance(move, Modkill):
        told.append(shapes.MODKILL.to("everyone", {"deaths": deaths}))
    else:
        told.append(shapes.NO_LYNCH.to("everyone", {}))
    lynched = move.player if isinstance(move, Lynch) else None
    for death in deaths:
        seat = death["seat"]
        own: shapes.OwnDeath = {**death, "lynched": seat == lynched}
        told.append(shapes.OUT.to(seat, own))
    return told


def with_titles(data: Json) -> Json:
    titled = dict(data)
    if "role_key" in data:
        titled["role"] = data["role_key"] and role_title(data["role_key"])
    for key in data.keys() & {"deaths", "rows"}:
        titled[key] = [with_titles(each) for each in data[key]]
    return titled


def ending(state: State, forfeited: frozenset[int] = frozenset()) -> Ending | None:
    if state.winner is None:
        return None
    rows = [_final_facts(state, seat, forfeited) for seat in range(state.worlds.players)]
    facts = shapes.Facts(winner=state.winner, worlds=str(state.worlds.table.worlds), rows=rows)
    winners = frozenset(row["seat"] for row in rows if row["won"])
    return Ending(state.winner, winners, summary(facts), facts)


def summary(facts: shapes.Facts) -> shapes.Summary:
    rows = [_final_row(row) for row in facts["rows"]]
    return {"winner": facts["winner"], "worlds": f"{int(facts['worlds']):,}", "rows": rows}


def _final_facts(state: State, seat: int, forfeited: frozenset[int]) -> shapes.SeatFacts:
    table = state.worlds.table
    side = MAFIA if table.mafia[seat] else TOWN
    counts = {
        "town": table.worlds - table.mafia[seat],
        "mafia": table.mafia[seat],
        "dead": table.dead[seat],
        COP: table.cop[seat],
        **{role: column[seat] for role, column in table.roles.items()},
    }
    facts: shapes.SeatFacts = {
        "seat": seat,
        "day": state.number,
        "role": state.worlds.only_role(seat),
        "side": side,
        "won": side == state.winner and seat not in state.modkilled | forfeited,
        "odds": {key: rounded(count, table.worlds) for key, count in counts.items()},
    }
    if side == TOWN and not facts["role"]:
        left = state.worlds.roles_of(seat)
        facts["possible"] = [role for role in (*table.roles, TOWNIE) if left[role]]
    return facts


def _final_row(facts: shapes.SeatFacts) -> shapes.FinalRow:
    unsettled = one_of(map(role_title, facts.get("possible", [COP, TOWNIE])))
    if facts["side"] == MAFIA:
        unsettled = gettext("mafia, rank unknown")
    return {
        "seat": facts["seat"],
        "day": facts["day"],
        "role_key": facts["role"],
        "role": role_title(facts["role"]) if facts["role"] else unsettled,
        "side": facts["side"],
        "won": facts["won"],
        "town": worded(facts["odds"]["town"]),
        "mafia": worded(facts["odds"]["mafia"]),
        "dead": worded(facts["odds"]["dead"]),
        "cop": worded(facts["odds"][COP]),
        "roles": {role: worded(facts["odds"][role]) for role in ROLES if role in facts["odds"]},
    }


def named_table(state: State) -> shapes.NamedTable:
    return cast(shapes.NamedTable, with_titles(_overview(state).data))


def _overview(state: State) -> News:
    """Odds with names on them: for the mod alone, until the game ends."""
    table = state.worlds.table
    rows: list[shapes.NamedRow] = [
        {
            **_own_odds(state, seat),
            "seat": seat,
            "cop": odds(table.cop[seat], table.worlds),
            "roles": {role: odds(held[seat], table.worlds) for role, held in table.roles.items()},
        }
        for seat in range(state.worlds.players)
    ]
    return shapes.OVERVIEW.to("mods", {"worlds": f"{table.worlds:,}", "rows": rows})


def _morning(state: State, night: Night, deaths: list[shapes.Death]) -> list[News]:
    morning: shapes.Morning = {
        "day": state.number,
        "deaths": deaths,
        "paradox": night.paradox,
        "lot_due": state.lot_due and not state.winner,
        "scoreboard": _scoreboard(state),
    }
    if state.last_two_draw and not state.winner:
        morning["last_two"] = True
    told = [shapes.MORNING.to("everyone", morning)]
    told += [
        shapes.DRAWN_KILL.to(seat, {"target": night.kills[seat]}) for seat in night.drawn_kills
    ]
    told += [
        shapes.RESULT.to(seat, {"target": night.investigations[seat], "result": result})
        for seat, result in night.results.items()
    ]
    return told + [shapes.ODDS.to(seat, _own_odds(state, seat)) for seat in state.worlds.living]


def _scoreboard(state: State) -> list[shapes.BoardRow]:
    setup = state.setup
    table = state.worlds.table
    rows = [_row(table, seat) for seat in range(state.worlds.players)]
    if setup.scoreboard == NAMED:
        return [{**row, "seat": seat} for seat, row in enumerate(rows)]
    if setup.scoreboard == NUMBERED:
        for seat, row in enumerate(rows):
            row["number"] = setup.row_numbers[seat]
            if seat in state.worlds.flipped:
                row["seat"] = seat
        return sorted(rows, key=lambda row: row["number"])
    # Sorted first, so that even the seed can't tie a row to a seat.
    return draws_for(state).shuffled(sorted(rows, key=_row_order), "scoreboard")


def _row_order(row: shapes.Row) -> list[tuple[int, str]]:
    return [(cell["permille"], cell["text"]) for cell in (row["town"], row["mafia"], row["dead"])]


def _row(table: Table, seat: int) -> shapes.BoardRow:
    return {
        "town": odds(table.worlds - table.mafia[seat], table.worlds),
        "mafia": odds(table.mafia[seat], table.worlds),
        "dead": odds(table.dead[seat], table.worlds),
    }


def _own_odds(state: State, seat: int) -> shapes.OwnOdds:
    role = state.worlds.only_role(seat)
    row = _row(state.worlds.table, seat)
    own: shapes.OwnOdds = {
        "town": row["town"],
        "mafia": row["mafia"],
        "dead": row["dead"],
        "day": state.number,
        "role_key": role,
    }
    if state.setup.scoreboard == NUMBERED:
        own["row_number"] = state.setup.row_numbers[seat]
    return own


def _deaths(before: State, move: Move) -> list[shapes.Death]:
    """Each flip, beside the roles that anyone could tell were still to be had."""
    setup = before.setup
    gone = list(before.worlds.flipped.values())
    deaths: list[shapes.Death] = []
    for seat, role in move.flips.items():
        ranks = [mafia_role(rank) for rank in range(1, setup.mafia + 1)]
        left = {
            TOWNIE: len(setup.roster) - setup.mafia - len(setup.roles) - gone.count(TOWNIE),
            **{held.key: held.key not in gone for held in setup.roles},
            MAFIA: sum(rank not in gone for rank in ranks),
        }
        family = MAFIA if side_of(role) == MAFIA else role
        others = [name for name, count in left.items() if count and name != family]
        deaths.append({"seat": seat, "role_key": role, "side": side_of(role), "others": others})
        if setup.scoreboard == NUMBERED:
            deaths[-1]["row_number"] = setup.row_numbers[seat]
        gone.append(role)
    return deaths
