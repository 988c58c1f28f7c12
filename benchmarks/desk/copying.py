"""One "Copy" in the outbox, on Night 47 of a 100-player game, beside a vote."""

from functools import partial
from itertools import count

from django.test import Client

from benchmarks.locks.holds import a_votes_hold, longest_hold, yardstick
from benchmarks.timing import Targets, medians, ms, processor_seconds
from engine.contract import Preset
from engine.variants import variant_named
from games.accounts.guests import create_guest
from games.actions.lobby.create import create_game
from games.actions.play.resolve import Resolution
from games.actions.update import updating
from games.desk.reads.steps import steps_of
from games.kinds import stored_as
from games.models import Game, User
from games.paces import DAILY
from games.reads.loaded import LoadedGame

PLAYERS = 100
NIGHT = 47
# What a whole vote cost at e31560e with no page open, in yardsticks.
_A_VOTE = 3.9


def _late_game(mod: User) -> Game:
    """Nobody chooses by night, and one player is lynched each day."""
    variant = variant_named("superposition")
    preset = Preset(PLAYERS, variant.classic.options | {"mafia": PLAYERS // 4}, {})
    names = [f"Player {number}" for number in range(PLAYERS)]
    game = create_game(
        mod, variant, preset, DAILY, kind=stored_as("mod_run"), roster=names, has_clocks=False
    )
    for _ in range(2 * NIGHT):
        with updating(game.pk) as update:
            assert update.phase is not None
            if update.phase.is_day:
                update.phase.chosen = update.living[-1].number
            Resolution(update).end_phase()
    game.refresh_from_db()
    assert game.in_play
    return game


def report(targets: Targets) -> None:
    print(f"Night {NIGHT} of {PLAYERS} players, at a mod's desk, on SQLite.")
    user = create_guest("Morgan")
    game = _late_game(user)
    mod = Client(HTTP_HOST="localhost", HTTP_ACCEPT="application/json")
    mod.force_login(user, "django.contrib.auth.backends.ModelBackend")
    desk = f"{game.get_absolute_url()}run/"
    key = steps_of(LoadedGame(game))[-1].letters[-1].key
    state = mod.get(f"{desk}catch-up").json()
    tokens = count()

    def tick() -> None:
        assert mod.post(f"{desk}outbox/tick", {"key": key, "once": next(tokens)}).status_code == 200

    def copy() -> None:
        assert mod.get(f"{desk}outbox/texts/{key}/bbcode").json()["parts"]
        tick()
        answer = mod.get(f"{desk}catch-up", state["cursors"] | {"drawn": state["drawn"]}).json()
        assert answer["ticks"]
        state.update(answer)

    cost, unit = medians(partial(processor_seconds, copy), yardstick, rounds=15)
    votes = cost / (_A_VOTE * unit)
    targets.check(votes <= 3, f"a Copy costs at most 3 times a vote: {ms(cost)}, or {votes:.1f}")
    hold, usual = medians(lambda: longest_hold(tick)[0], a_votes_hold, rounds=15)
    claim = f"a tick holds the lock at most 10 times as long: {ms(hold)}, or {hold / usual:.1f}"
    targets.check(hold <= 10 * usual, claim)
