"""What a seat can be sure of, from its own odds and the public facts. Nothing is played back.

Each fact is about the latest morning, most telling first. Shares are in thousandths, as shown.

| Key | Numbers | What is sure |
|---|---|---|
| `mafia` | | It is mafia in every world. |
| `town` | | It is town in every world, so its kill no longer counts. |
| `named_last_night` | `dead` | Somebody named it as their kill last night. |
| `named` | `dead` | Somebody named it as their kill, on some night. |
| `named_or_in_love` | `dead` | That, or somebody made it a lover of a player who is dead there. |
| `attackers` | `count` | At least this many living players, two or more, have named it. |
| `attackers_sum` | `dead` | The mafia odds of the living who have named it add up to `dead`. |
| `dead_means_town` | `dead` | It is town in each world where it is dead. |
| `alive` | | There have been kills, and it is alive in every world. |
| `no_kills_yet` | | There have been no kills, so nobody living is dead in any world. |
| `likelier` | `count`, `others` | `count` of the `others` living show higher mafia odds. |
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from engine.contract import SeatView
from engine.superposition.claims.answers import Fact
from engine.superposition.claims.history import History, Row
from engine.superposition.claims.truth import own_story
from engine.superposition.role_keys import rank_of
from engine.superposition.roles.cupid import Cupid
from engine.superposition.roles.doctor import Doctor

_ROUNDING = 0.5  # the most that shown odds are off by


def sure_facts(history: History, view: SeatView) -> list[Fact]:
    """None before the first morning, or for a seat that is out."""
    night = len(history.nights) - 1
    odds = own_story(history, view).odds
    own = odds.get((view.seat, night))
    if own is None or view.seat in history.flipped():
        return []
    morning = history.until(history.nights[night] + 1)
    others = [line.row for line in history.scoreboard(night) if line.row.dead < 1000]
    others.remove(own)
    facts = []
    if own.mafia in (0, 1000):
        facts.append(Fact("mafia" if own.mafia else "town"))
    if own.dead:
        before = odds.get((view.seat, night - 1))
        has_cupid = Cupid.key in history.setup.role_keys
        facts.append(death_fact(has_cupid, own, before))
        if not has_cupid:
            facts += _of_attackers(morning, own, others)
    elif night or history.setup.first_night_kills:
        facts.append(Fact("alive"))
    elif not morning.flipped():
        facts.append(Fact("no_kills_yet"))
    if 0 < own.mafia < 1000:
        likelier = sum(row.mafia > own.mafia for row in others)
        facts.append(Fact("likelier", {"count": likelier, "others": len(others)}))
    return facts


def death_fact(has_cupid: bool, own: Row, before: Row | None) -> Fact:
    """For a seat that is partly dead. `before` is its row on the morning before, if any."""
    if has_cupid:
        return Fact("named_or_in_love", {"dead": own.dead})
    return Fact("named" if before and before.dead else "named_last_night", {"dead": own.dead})


def _of_attackers(morning: History, own: Row, others: Sequence[Row]) -> Iterator[Fact]:
    setup = morning.setup
    dead = {"dead": own.dead}
    has_doctor = Doctor.key in setup.role_keys
    # A killer's victims go out when that killer flips, but for those whom a doctor may have saved.
    if not (has_doctor and any(rank_of(role) for role in morning.flipped().values())):
        # An attacker accounts for no more worlds than those in which they are mafia.
        most = accumulate(sorted((row.mafia + _ROUNDING for row in others), reverse=True))
        count = 1 + sum(total < own.dead - _ROUNDING for total in most)
        if count > 1:
            yield Fact("attackers", {"count": count})
    if setup.mafia == 1 and not has_doctor and not any(event.paradox for event in morning.events):
        yield Fact("attackers_sum", dead)
    yield Fact("dead_means_town", dead)
