"""Who is told what. Every god hears of every phase, so that silence gives nothing away."""

from collections.abc import Mapping
from dataclasses import replace

from engine.contract import Choices, Ending, News, Outcome, SeatView
from engine.fields import Json
from engine.gods import shapes
from engine.gods.forms import POINT
from engine.gods.moves import Appoint, Day, Move, Night
from engine.gods.play import passed_at_table
from engine.gods.realm import TOWNSPERSON, Realm
from engine.gods.state import IDLE_PHASES_FOR_A_TIE, State
from engine.phases import phase_title
from engine.voting import NO_LYNCH, Count


def welcome(state: State) -> list[News]:
    return [shapes.WELCOME.to(god, {"by_majority": state.by_majority}) for god in state.living]


def news(before: State, outcome: Outcome[State, Move]) -> list[News]:
    state = outcome.state
    move = outcome.move
    told = [_public_news(before, state, move)]
    for god, realm in enumerate(state.realms):
        own = shapes.OwnRealm(
            realm=realm.to_json(),
            by_majority=state.by_majority,
            phase=before.phase if before.realms else {"kind": "setup", "number": 0},
            account=[],
        )
        if isinstance(move, Appoint):
            own["drawn"] = len(move.drawn.get(god, ()))
        else:
            own["account"] = state.chronicle[-1]["stories"][god]
        told.append(shapes.REALM.to(god, own))
    return [*told, shapes.OVERVIEW.to("mods", {"realms": sheets(state)})]


def with_titles(data: Json) -> Json:
    return data | {"title": phase_title(data["phase"])} if "phase" in data else data


def _public_news(before: State, state: State, move: Move) -> News:
    left = IDLE_PHASES_FOR_A_TIE - state.idle
    over = shapes.PhaseOver(phase=before.phase, phases_to_draw=left if 0 < left <= 2 else 0)
    if isinstance(move, Appoint):
        return shapes.CALS.to("everyone", {"cals": [list(pair) for pair in move.cals.items()]})
    if isinstance(move, Day):
        passed = passed_at_table(move.votes, len(before.living))
        return shapes.DUSK.to("everyone", {**over, "passed": passed})
    if isinstance(move, Night):
        points = [list(pair) for pair in move.points.items()]
        return shapes.DAWN.to("everyone", {**over, "points": points})
    return shapes.MODKILL.to("everyone", {"seat": move.player})


def sheet(realm: Realm, by_majority: bool) -> shapes.Sheet:
    """A realm as a page lists it: those with a job first."""
    order = sorted(
        realm.jobs, key=lambda s: (realm.jobs[s] == TOWNSPERSON, realm.jobs[s] != "mafia")
    )
    return {
        "people": [{"seat": s, "job": realm.jobs[s], "status": realm.status(s)} for s in order],
        "to_end": realm.deaths_to_end(by_majority),
    }


def sheets(state: State) -> list[shapes.GodSheet]:
    seats = range(len(state.roster))
    return [
        {
            **sheet(realm, state.by_majority),
            "god": god,
            "side": state.winners.get(god),
            "cells": [
                {"job": realm.jobs[s], "status": realm.status(s)} if s != god else None
                for s in seats
            ],
        }
        for god, realm in enumerate(state.realms)
    ]


def story(state: State, god: int) -> list[shapes.Episode]:
    return _worded(_episodes(state, god))


def _episodes(state: State, god: int) -> list[shapes.EpisodeFacts]:
    return [{"phase": each["phase"], "story": each["stories"][god]} for each in state.chronicle]


def _worded(episodes: list[shapes.EpisodeFacts]) -> list[shapes.Episode]:
    return [{"title": phase_title(each["phase"]), "account": each["story"]} for each in episodes]


def ending(state: State, forfeited: frozenset[int] = frozenset()) -> Ending | None:
    if not state.winners and not state.is_tie:
        return None
    state = replace(state, winners={g: s for g, s in state.winners.items() if g not in forfeited})
    sides = set(state.winners.values())
    result = "draw" if not sides else sides.pop() if len(sides) == 1 else "both"
    facts: shapes.Facts = {
        "winners": sorted(state.winners),
        "realms": [
            {"sheet": each, "episodes": _episodes(state, each["god"])} for each in sheets(state)
        ],
    }
    return Ending(result, frozenset(state.winners), summary(facts), facts)


def summary(facts: shapes.Facts) -> shapes.Summary:
    return {
        "winners": facts["winners"],
        "realms": [
            {**each["sheet"], "story": _worded(each["episodes"])} for each in facts["realms"]
        ],
    }


def card(
    view: SeatView, count: Count | None, choices: Mapping[int, Choices] | None
) -> shapes.Card | None:
    told = shapes.REALM.latest(view)
    if told is None:
        return None
    realm = Realm.from_json(told["realm"])
    by_majority = told["by_majority"]
    listed = sheet(realm, by_majority)
    shown: shapes.Card = {
        "people": listed["people"],
        "to_end": listed["to_end"],
        "phase": told["phase"],
        "title": phase_title(told["phase"]),
        "account": told["account"],
    }
    if choices is not None:
        points = {seat: made[POINT] for seat, made in choices.items() if POINT in made}
        after, forecast = realm.after_night(points, frozenset(realm.jobs) - set(view.living))
    elif count and count.wagons and count.wagons[0].candidate != NO_LYNCH:
        leader = count.wagons[0].candidate
        after, forecast = realm.after_day(leader, count.votes)
        shown["short_at_table"] = count.needed(leader)
        if forecast[0]["what"] == "vote_failed":
            forecast[0]["what"] = "vote_short"
            forecast[0]["god_for"] = count.votes.get(view.seat) == leader
    else:
        return shown
    return {**shown, "forecast": forecast, "would_end": after.winner(by_majority)}
