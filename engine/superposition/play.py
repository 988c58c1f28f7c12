"""Playing one move: the order of a night, the lynch, and the cascade."""

from collections.abc import Mapping
from dataclasses import replace

from engine.contract import Outcome
from engine.draws import Draws
from engine.errors import RuleError
from engine.superposition.effects import after_going_out, after_night_kills, followed
from engine.superposition.flips import where_alive
from engine.superposition.moves import Lynch, Modkill, Move, Night, NoLynch
from engine.superposition.role_keys import COP, MAFIA
from engine.superposition.roles.role import Picks, Role, Standing, Tonight
from engine.superposition.roles.table import ROLES
from engine.superposition.state import State
from engine.superposition.worlds import Worlds


def apply(state: State, move: Move) -> Outcome[State, Move]:
    if state.winner:
        raise RuleError(f"the game is already over: {state.winner} won")
    check_order(state, move)
    state = replace(state, events=state.events + 1)
    match move:
        case Night():
            state, move = _night(state, move)
        case Lynch():
            state, move = _lynch(state, move)
        case Modkill():
            check_living(state, move.player, "be modkilled")
            worlds, flips = _cascade(
                state, state.worlds, move.flips, first=move.player, modkilled=True
            )
            # The phase goes on, and -1 keeps it from counting as quiet when it ends.
            state = replace(
                state, worlds=worlds, quiet=-1, modkilled=state.modkilled | {move.player}
            )
            return Outcome(state, replace(move, flips=flips))
        case NoLynch():
            _cascade(state, state.worlds, move.flips)
    quiet = 0 if move.flips else state.quiet + 1
    return Outcome(replace(state, phases=state.phases + 1, quiet=quiet), move)


def draws_for(state: State) -> Draws:
    return Draws(state.setup.seed, state.events)


def check_order(state: State, move: Move) -> None:
    if not isinstance(move, Modkill) and isinstance(move, Night) != state.is_night:
        raise RuleError(_out_of_order(state))


def _out_of_order(state: State) -> str:
    if not state.is_night:
        return f"two nights in a row: {state.phase_name} must end with `lynch` or `no_lynch` first"
    if state.phases == 0:
        return "a game starts with Night 0, not with a day"
    return f"two days in a row: {state.phase_name} must come first"


def standing_after(state: State, night: Night) -> Standing:
    """The picks that are in force once this night's are made."""
    return {
        role.key: role.remembered(state.standing.get(role.key, {}), night.picks(role.key))
        for role in state.setup.roles
    }


def _night(state: State, move: Night) -> tuple[State, Night]:
    check_night(state, move)
    setup = state.setup
    state = replace(state, standing=standing_after(state, move))
    worlds = state.worlds
    if state.has_kills:
        move = _with_missing_kills(state, move)
        killed = after_night_kills(setup, worlds, move.kills, state.standing)
        if move.paradox != (killed is None):
            move = replace(move, paradox=killed is None)
        worlds = followed(setup, killed or worlds, state.standing)
    tonight = _after_the_kills(state, worlds, move)
    worlds, flips = _cascade(state, tonight.worlds, move.flips)

    table = worlds.table
    not_mafia = frozenset(seat for seat in worlds.living if table.mafia[seat] == 0)
    # Nobody hears their odds of a town role: only these two kinds of news rule one out.
    told_roles = {
        seat: role
        for seat in worlds.living
        if (role := MAFIA if table.mafia[seat] == table.worlds else worlds.only_role(seat))
    }
    results = {(cop, move.investigations[cop]): found for cop, found in tonight.results.items()}
    kill_nights = {} if move.paradox else dict.fromkeys(move.kills.items(), state.number)
    state = replace(
        state,
        worlds=worlds,
        told_not_mafia=not_mafia,
        told_roles=told_roles,
        results=state.results | results,
        kill_nights=state.kill_nights | kill_nights,
    )
    return state, replace(move, results=tonight.results, decoys=tonight.decoys, flips=flips)


def _with_missing_kills(state: State, move: Night) -> Night:
    living = state.worlds.living
    drawn = {
        seat: draws_for(state).evenly([other for other in living if other != seat], "kill", seat)
        for seat in living
        if seat not in move.kills and seat not in state.told_not_mafia
    }
    kills = dict(sorted((move.kills | drawn).items()))
    drawn_kills = tuple(seat for seat in kills if seat in drawn or seat in move.drawn_kills)
    return replace(move, kills=kills, drawn_kills=drawn_kills)


def _after_the_kills(state: State, worlds: Worlds, move: Night) -> Tonight:
    setup = state.setup
    tonight = Tonight(
        worlds, draws_for(state), setup.roster, setup.dead_cops_see, state.results, move.results
    )
    for key, role in ROLES.items():
        if picks := state.standing.get(key) or move.picks(key):
            role.act(tonight, picks)
            if tonight.worlds.dead is not worlds.dead:
                worlds = followed(setup, tonight.worlds, state.standing)
                tonight.worlds = worlds
    return tonight


def _lynch(state: State, move: Lynch) -> tuple[State, Lynch]:
    worlds = state.worlds
    player = move.player
    if (move.by_lot or player is None) and not state.lot_due:
        raise RuleError(f"no lot is due on {state.phase_name}")
    if player is None:
        player = draws_for(state).evenly(worlds.living, "lot", 0)
    check_living(state, player, "be voted out")
    if state.setup.lynch_proves_alive:
        worlds = where_alive(worlds, player)
    worlds, flips = _cascade(state, worlds, move.flips, first=player)
    return replace(state, worlds=worlds), replace(move, player=player, flips=flips)


def _cascade(
    state: State,
    worlds: Worlds,
    imposed: Mapping[int, str],
    first: int | None = None,
    modkilled: bool = False,
) -> tuple[Worlds, dict[int, str]]:
    """Flip `first`, and then whoever is dead in every world, until nobody is."""
    roster = state.setup.roster
    flips: dict[int, str] = {}
    seat = worlds.first_dead_everywhere() if first is None else first
    while seat is not None:
        roles = worlds.roles_of(seat)
        role = imposed.get(seat) or draws_for(state).weighted(roles, "flip", seat)
        if not roles.get(role):
            raise RuleError(f"no world allows {roster.quoted(seat)} to flip {role}")
        flips[seat] = role
        worlds = after_going_out(
            state.setup, worlds, state.standing, seat, role, modkilled and seat == first
        )
        seat = worlds.first_dead_everywhere()
    for seat in imposed:
        if seat not in flips:
            raise RuleError(f"{roster.quoted(seat)} has a flip but doesn't go out in this event")
    return worlds, flips


def check_living(state: State, seat: int, doing: str) -> None:
    if seat in state.worlds.flipped:
        raise RuleError(f"{state.setup.roster.quoted(seat)} is out and can't {doing}")


def check_night(state: State, move: Night) -> None:
    if not state.has_kills and (move.kills or move.drawn_kills):
        raise RuleError("there are no kills on Night 0")
    for seat, target in move.kills.items():
        _check_target(state, seat, target, "kill")
    for key, role in ROLES.items():
        if picks := move.picks(key):
            _check_picks(state, role, picks)
    for seat in move.results:
        if seat not in move.investigations:
            name = state.setup.roster.quoted(seat)
            raise RuleError(f"{name} has a result but investigated nobody")


def _check_picks(state: State, role: Role, picks: Picks) -> None:
    setup = state.setup
    name = setup.roster.quoted
    # Format 1 takes investigations in a game with no cop, as decoys.
    if role not in setup.roles and (role.key != COP or setup.format > 1):
        raise RuleError(f'this game has no {role.title}, but the night has "{role.record_key}"')
    if not state.asks(role):
        raise RuleError(role.wrong_night or f"nobody can {role.verb} on {state.phase_name}")
    earlier = state.standing.get(role.key, {})
    for seat, targets in picks.items():
        barred = role.barred(earlier.get(seat, ()))
        for target in targets:
            _check_target(state, seat, target, role.verb, role.may_name_self)
            if target in barred:
                raise RuleError(
                    f"{name(seat)} can't {role.verb} {name(target)} {role.barred_because}"
                )
            if targets.count(target) > 1:
                raise RuleError(
                    f'{name(seat)} names the same player twice in "{role.record_key}":'
                    f" {name(target)}"
                )


def _check_target(
    state: State, seat: int, target: int, verb: str, may_name_self: bool = False
) -> None:
    name = state.setup.roster.quoted
    check_living(state, seat, verb)
    if target == seat and not may_name_self:
        raise RuleError(f"{name(seat)} can't {verb} themselves")
    if target in state.worlds.flipped:
        raise RuleError(f"{name(seat)} can't {verb} {name(target)}, who is out")
