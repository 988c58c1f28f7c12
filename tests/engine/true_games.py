"""Seeded games with every role and rule."""

from random import Random

from benchmarks.true_games import play
from engine.contract import Preset


def any_preset(rng, sizes=(4, 5, 6, 7)):
    size = rng.choice(sizes)
    mafia = rng.randint(1, (size - 1) // 2)
    roles = [role for role in ("cops", "doctor", "hunter", "cupid") if rng.random() < 0.6]
    options = {"mafia": mafia, "cops": 0} | {
        role: 1 if role == "cops" else True for role in roles[: size - mafia]
    }
    switches = ("dead_cops_see", "lynch_proves_alive", "first_night_kills", "last_two_draw_lots")
    rules = {rule: rng.random() < 0.5 for rule in switches}
    rules |= {"fate_after": 1, "scoreboard": rng.choice(["shuffled", "numbered", "named"])}
    return Preset(size, options, rules)


def any_game(seed, sizes=(4, 5, 6, 7)):
    rng = Random(seed)
    if seed % 8 == 7:  # a paradox needs many nights with nobody voted out
        return play(Preset(5, {"mafia": 2, "cops": 1}, {"fate_after": 0}), rng, 13, idle=1)
    events = rng.choice([1, 2, 3, 4, 5, 7, 9, 12])
    return play(any_preset(rng, sizes), rng, events, untidy=0.15, idle=0.4)
