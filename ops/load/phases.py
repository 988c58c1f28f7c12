"""Dusks and dawns, as often as live games have them. Each has a game of its own."""

import asyncio
import time
from dataclasses import dataclass

from ops.load.pages import settle
from ops.load.sites import DAY_1, NIGHT_1, Order
from ops.load.sizing import SECONDS_BETWEEN_DAWNS
from ops.load.traffic import Measured, Room, pages_of, take_errors
from ops.stack import Stack

_END_THE_TWILIGHT = """
    WITH twilight AS (
        UPDATE games_phase SET due_at = now() WHERE game_id = %(id)s AND stage = 'twilight'
    )
    UPDATE games_game SET wake_at = now() WHERE id = %(id)s
"""
_SECONDS_BETWEEN_TAPS = 0.3


@dataclass
class Turning:
    stack: Stack
    rooms: list[Room]  # a day and a night, in turn

    @staticmethod
    def orders(games: int, seconds: float) -> list[Order]:
        """For as many as that many live games would have in that time."""
        orders = []
        for number in range(max(round(games * seconds / SECONDS_BETWEEN_DAWNS), 1)):
            key = ("superposition", "gods")[number % 2]
            orders += [Order(key), Order(key, phase=NIGHT_1, waiting=Order.size)]
        return orders

    async def play(self, seconds: float) -> tuple[Measured, Measured]:
        """How long the dusks and the dawns took, until the last page had its own panels."""
        changes = []
        for number, room in enumerate(self.rooms):
            change = self._dawn(room) if number % 2 else self._dusk(room)
            changes.append(asyncio.create_task(change))
            await asyncio.sleep(seconds / (len(self.rooms) + 1))
        times = await asyncio.gather(*changes)
        await settle(pages_of(self.rooms))
        return (
            Measured(times[::2], take_errors(pages_of(self.rooms[::2]))),
            Measured(times[1::2], take_errors(pages_of(self.rooms[1::2]))),
        )

    async def _dusk(self, room: Room) -> float:
        """A majority votes out the first seat, and the twilight is cut short."""
        for voter in room.players[1 : len(room.players) // 2 + 2]:
            answer = await voter.vote(0, DAY_1)
            room.acknowledged += bool(answer)
            await asyncio.sleep(_SECONDS_BETWEEN_TAPS)
        began = time.perf_counter()
        await asyncio.to_thread(self._end_the_twilight, room)
        return await _until("night", room) - began

    def _end_the_twilight(self, room: Room) -> None:
        with self.stack.connect() as database:
            database.execute(_END_THE_TWILIGHT, {"id": room.game["id"]})

    async def _dawn(self, room: Room) -> float:
        for seat, choices in room.game["open_forms"]:
            await asyncio.sleep(_SECONDS_BETWEEN_TAPS)
            began = time.perf_counter()
            await room.players[seat].lock_in(choices, NIGHT_1)
        return await _until("day", room) - began


async def _until(period: str, room: Room) -> float:
    async with asyncio.timeout(60):
        while any(page.period != period for page in room.pages):
            await asyncio.sleep(0.02)
    return time.perf_counter()
