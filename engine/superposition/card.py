"""A seat's card. It is made from a `SeatView`, so it can show only what the seat was told."""

from engine.contract import SeatView
from engine.superposition import shapes
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP, side_of
from engine.superposition.roles.role import Picks, Role
from engine.superposition.roles.table import ROLES

# Why a result can no longer matter.
NOT_THE_COP = "not_the_cop"
DISPROVED = "disproved"
TARGET_FLIPPED = "target_flipped"


def card(view: SeatView) -> shapes.Card | None:
    mornings = shapes.ODDS.heard(view)
    if not mornings:
        return None
    today = mornings[-1]
    return {
        **today,
        "out": shapes.OUT.latest(view),
        "results": _results(view, today),
        "picks": _picks(view, today),
        "history": mornings,
        "before": mornings[-2] if len(mornings) > 1 else None,
        "victims": _victims(view) if today["mafia"]["permille"] else [],
    }


def _victims(view: SeatView) -> list[int]:
    named = []
    for news in view.news:
        if drawn := shapes.DRAWN_KILL.read(news):
            named.append(drawn["target"])
        elif news.kind == "choices":
            named += [made["target"] for made in news.data["made"] if made["key"] == KILL]
    return [seat for seat in dict.fromkeys(named) if seat is not None]


def _picks(view: SeatView, today: shapes.OwnOdds) -> list[shapes.KeptPick]:
    kept: list[shapes.KeptPick] = []
    for role in ROLES.values():
        if not role.meaning or view.seat in view.flipped or _is_ruled_out(role.key, view, today):
            continue
        targets = _pick_in_force(role, view)
        if any(target not in view.flipped for target in targets):
            kept.append({"role": role.key, "meaning": role.meaning, "targets": list(targets)})
    return kept


def _pick_in_force(role: Role, view: SeatView) -> tuple[int, ...]:
    """A night's choices are told just before the next morning's odds."""
    in_force: Picks = {}
    tonight: Picks = {}
    for news in view.news:
        if news.kind == "choices":
            made = {each["key"]: each["target"] for each in news.data["made"]}
            targets = tuple(made[key] for key in role.questions if made.get(key) is not None)
            tonight = {view.seat: targets} if len(targets) == len(role.questions) else {}
        elif shapes.ODDS.read(news):
            in_force = role.remembered(in_force, tonight)
            tonight = {}
    return in_force.get(view.seat, ())


def _results(view: SeatView, today: shapes.OwnOdds) -> list[shapes.KeptResult]:
    told = _results_by_day(view)
    disproved_from = _first_disproved_day(view, told)
    is_no_cop = _is_ruled_out(COP, view, today)
    kept: dict[int, shapes.KeptResult] = {}
    for day, result in told:
        target = result["target"]
        moot = None
        if is_no_cop:
            moot = NOT_THE_COP
        elif target in view.flipped:
            moot = TARGET_FLIPPED
        elif disproved_from is not None and day >= disproved_from:
            moot = DISPROVED
        if moot == DISPROVED and target in kept and not kept[target]["moot"]:
            continue  # the earlier result on this player still holds
        kept[target] = {**result, "day": day, "moot": moot}
    return list(kept.values())


def _results_by_day(view: SeatView) -> list[tuple[int, shapes.Result]]:
    """A night's result is told just before the next morning's odds."""
    day = 1
    told = []
    for news in view.news:
        if odds := shapes.ODDS.read(news):
            day = odds["day"] + 1
        elif result := shapes.RESULT.read(news):
            told.append((day, result))
    return told


def _is_ruled_out(role: str, view: SeatView, today: shapes.OwnOdds) -> bool:
    """Whether the seat can tell that it doesn't have this town role."""
    if view.seat in view.flipped:
        return view.flipped[view.seat] != role
    return (
        role in view.flipped.values()
        or today["mafia"]["permille"] == 1000
        or today["role_key"] not in (None, role)
    )


def _first_disproved_day(view: SeatView, told: list[tuple[int, shapes.Result]]) -> int | None:
    """A result that a flip contradicts was a decoy, and so is every later one.

    Where dead cops see, its owner isn't the cop at all. Otherwise they may have been a cop who
    was dead by then, and the results from before it still hold.
    """
    for day, result in told:
        role = view.flipped.get(result["target"])
        if role and side_of(role) != result["result"]:
            return 0 if view.house_rules.get("dead_cops_see", True) else day
    return None
