import pytest

from games.desk.reads.entries import digest_of, entries_of
from games.models import Move
from games.models.audit import LogWording
from tests.playing import Clock
from tests.records import NAMES
from tests.rosters import RosterGame
from tests.seat_links import LinkHolder, with_links

pytestmark = pytest.mark.django_db(transaction=True)
A, B, C, D = NAMES[:4]


def enter(game, **fields):
    game.mod.do("run/enter", **{"phase": game.phase.index} | fields)
    return game.mod.get("run/").context["leftovers"]


def review(game):
    return {"phase": game.phase.index, "reviewed": digest_of(entries_of(game.loaded))}


def end_night(game):
    game.mod.do("run/end-night", **review(game))


def answers(game, seat=0):
    return entries_of(game.loaded)[seat].answers


def test_a_paste_fills_the_grid_and_keeps_what_it_cannot_read():
    game = RosterGame("mod_run")
    left = enter(game, text=f"{A}: check {B}\n\n{B}: check Zzyzx\n\n{C}: check {C}")
    assert answers(game) == {"investigate": 1}
    assert left["text"] == f"{B}: check Zzyzx\n\n{C}: check {C}"
    assert "already has" in enter(game, text=f"{A}: check {C}")["flags"][0][1]
    enter(game, text=f"{A}: check {C}", replace="", **{"was-0-investigate": 1})
    assert answers(game) == {"investigate": 2}
    entry = game.game.audit.last()
    change = [LogWording(game.game).detail(side) for side in (entry.old, entry.new)]
    assert change == [f"Investigate: {B}", f"Investigate: {C}"]
    assert game.stranger().arrive().get("replay/log/").status_code != 200


def test_a_stale_grid_overwrites_nothing():
    game = RosterGame("mod_run")
    enter(game, **{"choice-0-investigate": 1, "choice-1-investigate": 2})
    left = enter(game, **{"choice-0-investigate": 3, "choice-1-investigate": ""})
    assert [answers(game, 0), answers(game, 1)] == [{"investigate": 1}, {"investigate": 2}]
    assert len(left["flags"]) == 1


def test_a_phase_ends_once_and_only_as_it_was_reviewed():
    game = RosterGame("mod_run")
    stale = review(game)
    enter(game, text=f"{A}: check {B}")
    assert "have changed" in game.mod.refused.do("run/end-night", **stale)
    fresh = review(game)
    game.mod.do("run/end-night", **fresh)
    assert "Too late" in game.mod.refused.do("run/end-night", **fresh)
    day = {"phase": game.phase.index, "lynch": -1}
    game.mod.do("run/end-day", **day)
    assert "Too late" in game.mod.refused.do("run/end-day", **day)
    assert game.phase.title == "Night 1"


def test_the_review_names_the_missing_and_what_is_left_to_chance():
    game = RosterGame("mod_run")
    end_night(game)
    game.mod.do("run/end-day", phase=game.phase.index, lynch=-1)
    enter(game, text=f"{A}: kill {B}, check {C}\n{B}: pass")
    grid = game.mod.get("run/", review=game.phase.index).context["grid"]
    assert [row.seat.name for row in grid.missing] == list(NAMES[2:6])
    assert [row.seat.name for row in grid.left_to_chance] == list(NAMES[1:6])


def test_naming_no_lynch_still_draws_a_lot_that_is_due():
    game = RosterGame("mod_run", house_rules={"fate_after": 1})
    end_night(game)
    game.mod.do("run/end-day", phase=game.phase.index, lynch=-1)
    enter(game, text="\n".join(f"{name}: kill {B if name == A else A}" for name in NAMES[:6]))
    end_night(game)
    assert game.phase.lot_due
    living = len(game.loaded.living)
    game.mod.do("run/end-day", phase=game.phase.index, lynch=-1)
    assert len(game.loaded.living) < living


def test_gods_are_appointed_and_vote_and_point():
    game = RosterGame("mod_run", NAMES[:8], "gods")
    assert "both" in enter(game, text=f"{A}: ghost {B}, medic {B}")["flags"][0][1]
    enter(game, text=f"{A}: mafia {B}, {C}, {D}", fill="")
    assert [answers(game)[f"mafia-{rank}"] for rank in (1, 2, 3)] == [1, 2, 3]
    assert not game.mod.get("run/").context["grid"].missing
    end_night(game)
    game.mod.do("run/end-day", phase=game.phase.index, **{f"vote-{n}": 7 for n in range(6)})
    assert len(Move.objects.latest("number").event["votes"]) == 6
    enter(game, text=f"{A} -> {B}")
    end_night(game)
    assert Move.objects.latest("number").event["points"] == {"0": "1"}


def test_a_deadline_tells_the_mod_and_ends_nothing():
    with Clock() as clock:
        game = RosterGame("mod_run", has_clocks=True)
        clock.wait(days=5)
        assert game.phase.title == "Night 0"
        assert game.mod.user.notices.filter(topic="time_is_up").count() == 1
        assert "Time is up" in game.mod.page("run/")
        enter(game, text=f"{A}: check {B}")
        end_night(game)
        assert game.phase.title == "Day 1"


def test_only_a_mod_who_runs_the_game_has_a_desk():
    game = RosterGame("mod_run")
    assert f"{game.url}run/" in game.mod.client.get("/").content.decode()
    assert game.stranger("Sam").arrive().get("run/").status_code == 404
    assert RosterGame("one_device").host.get("run/").status_code == 404


def test_the_grid_and_a_seat_link_never_overwrite_each_other():
    game = with_links()
    LinkHolder(game, A).choose(investigate=B, lock=False)
    left = enter(game, **{"choice-0-investigate": 2, "choice-1-investigate": 2})
    assert "meanwhile" in left["flags"][0][1]
    LinkHolder(game, B).refused.choose(investigate=D)
    assert [answers(game, 0), answers(game, 1)] == [{"investigate": 1}, {"investigate": 2}]


def test_a_deadline_closes_the_seat_links():
    with Clock() as clock:
        game = with_links(has_clocks=True)
        clock.wait(days=5)
        assert "deadline" in LinkHolder(game, A).refused.choose(investigate=B)
