import argparse
import asyncio
import sys
import time
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

import httpx

from ops.faults.tables import SET_UPS, PlayedGame
from ops.stack import APPLICATION, PARTS, Stack, wait_until

GAMES = 20
ROUNDS = 3
LONGEST_ENDING = 240  # seconds, for the games that are running after the last fault

Faults = list[partial[None]]


class Run:
    def __init__(self, stack: Stack, neighbour: Stack, began: float) -> None:
        self.stack = stack
        self.neighbour = neighbour  # another site on the same Redis
        self.began = began
        self.games: list[PlayedGame] = []
        self.faults: Counter[str] = Counter()
        self.problems: list[str] = []
        self.numbers = count()
        self.enough_games = False

    async def new_game(self, **changes: object) -> PlayedGame:
        number = next(self.numbers)
        game = PlayedGame(self.stack.url, SET_UPS[number % 2] | changes, number)
        await game.open()
        return game

    async def keep_a_table_busy(self, game: PlayedGame) -> None:
        while True:
            self.games.append(game)
            await game.play()
            if self.enough_games:
                return
            game = await self.new_game()

    async def idle_game(self) -> str:
        game = await self.new_game(night=1, night_unit="days", day=1, day_unit="days")
        for player in game.players.values():
            await player.ask("confirm", {})
        return game.code

    async def plan_faults(self) -> tuple[Faults, Faults]:
        """Those of every round, and those that are done once."""
        from games.models import Game
        from ops.faults import breaking, listening

        idle, damaged = [await Game.objects.aget(code=await self.idle_game()) for _ in range(2)]
        twin = PlayedGame(self.neighbour.url, SET_UPS[0], 0)  # each is its site's first game
        await twin.open()
        every_round = [
            *(partial(fault) for fault in breaking.FAULTS),
            partial(listening.flush_stop_and_restart_redis, idle=idle),
            partial(breaking.stop_everything, idle=idle, damaged=damaged),
        ]
        sharing = listening.share_redis_with_another_site
        return every_round, [
            partial(sharing, idle=idle, other=self.neighbour, code=twin.code),
            partial(breaking.stop_postgres_for_long),
        ]

    async def run(self, size: int, rounds: int) -> None:
        every_round, once = await self.plan_faults()
        games = await asyncio.gather(*(self.new_game() for _ in range(size)))
        mending = await asyncio.to_thread(self.damage, games[0].code)
        tables = [asyncio.create_task(self.keep_a_table_busy(game)) for game in games]
        await self.break_things(every_round + once)
        await asyncio.to_thread(self.on_a_fresh_connection, mending)
        for _ in range(rounds - 1):
            await self.break_things(every_round)
        self.enough_games = True
        _, unfinished = await asyncio.wait(tables, timeout=LONGEST_ENDING)
        await asyncio.sleep(5)  # one more heartbeat
        for task in (*unfinished, *(task for game in self.games for task in game.following)):
            task.cancel()
        for table in set(tables) - unfinished:
            table.result()

    async def break_things(self, faults: Faults) -> None:
        for fault in faults:
            name = fault.func.__name__.replace("_", " ")
            print(f"{time.time() - self.began:4.0f} s  {name}", flush=True)
            await asyncio.to_thread(self.on_a_fresh_connection, partial(fault, self.stack))
            self.faults[name] += 1
            await asyncio.sleep(1)

    @staticmethod
    def on_a_fresh_connection(work: partial[None]) -> None:
        from django.db import connections

        connections.close_all()
        work()

    def damage(self, code: str) -> partial[None]:
        """Spoil one game's stored state, so that resolving it crashes."""
        from games.actions.lobby.start import confirm
        from games.actions.update import updating
        from games.models import Game, Secret

        with updating(Game.objects.get(code=code).pk) as update:
            for seat in update.living:
                if seat.user:
                    confirm(update, seat.user)
            secret = Secret.objects.get(game=update.game)
            secret.state["cohorts"] = ["spoilt"]
            secret.save()
        return partial(self.mend, update.game.pk)

    def mend(self, game_id: int) -> None:
        from games.models import Game, Move, Secret

        def is_reported() -> bool:
            token = {"Authorization": "Bearer token"}
            metrics = httpx.get(f"{self.stack.url}/metrics", headers=token, trust_env=False).text
            return "quantum_mafia_games_set_aside 1.0" in metrics

        wait_until(is_reported, "the crashing game to be reported")
        others = Move.objects.exclude(game_id=game_id).count()
        print(f"        one game is set aside and reported, and the others made {others} moves")
        if not others or f"game {game_id} crashed" not in self.stack.log("worker"):
            self.problems.append("the crashing game held up the others, or wasn't logged")
        Secret.objects.filter(game_id=game_id).update(state={"version": 0})
        Game.objects.filter(pk=game_id).update(claimed_until=None)


def main() -> int:
    parser = argparse.ArgumentParser("make faults")
    parser.add_argument("--unguarded", action="store_true", help="remove a guard; this must fail")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"default: {ROUNDS}")
    parser.add_argument("--tables", type=int, default=GAMES, help=f"default: {GAMES}")
    arguments = parser.parse_args()
    settings = {"OUTAGE_SECONDS": "4", "LIMIT_SCALE": "100", "METRICS_TOKEN": "token"}
    if arguments.unguarded:
        settings |= {"DJANGO_SETTINGS_MODULE": "ops.unguarded", "PYTHONPATH": str(Path.cwd())}
    began = time.time()
    stack = Stack(PARTS, **settings)
    neighbour = Stack(("postgres", "web"), REDIS_URL=stack.redis_url, WEB_PROCESSES="1")
    with stack, neighbour:
        stack.start("beat-2")
        stack.use_django()
        run = Run(stack, neighbour, began)
        asyncio.run(run.run(arguments.tables, arguments.rounds))

        from django.db import connections

        from ops.faults.checks import problems_in

        connections.close_all()
        problems = Counter([*run.problems, *(p for game in run.games for p in problems_in(game))])
        leaks = [part for part in APPLICATION if "spoilt" in stack.log(part)]
        problems.update(f"the log of {part} quotes a game's state" for part in leaks)

    ledgers = [game.ledger for game in run.games]
    players = [player for game in run.games for player in game.players.values()]
    print(
        f"\n{len(run.games)} games and {run.faults.total()} faults in {time.time() - began:.0f} s."
        f" Acknowledged: {sum(len(each.posts) for each in ledgers)} posts,"
        f" {sum(len(each.votes) for each in ledgers)} votes,"
        f" {sum(len(each.forms) for each in ledgers)} forms."
        f" {len(players)} pages retried {sum(player.retries for player in players)} requests."
    )
    for problem, times in problems.items():
        print(f"FAILED, {times} times: {problem}")
    if not problems:
        print("Nothing was lost or doubled, and every game equals the replay of its record.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
